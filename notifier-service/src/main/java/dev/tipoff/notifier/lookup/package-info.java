/**
 * Answers "why did this reader get no mail?", for the status page and the API alike.
 *
 * <p>{@code ReaderSearch} finds who is meant. {@code Explainer} gathers what the three stores know of them and of an
 * article, and {@code ArticleTrace} holds the rules that turn it into a {@code Finding}.
 */
package dev.tipoff.notifier.lookup;
