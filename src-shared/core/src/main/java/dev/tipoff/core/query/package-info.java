/**
 * The query language, from typed text to a {@link dev.tipoff.core.query.Query}. The entry is {@link
 * dev.tipoff.core.query.QueryParser}.
 *
 * <p>{@code TypedText} evens out how characters were typed, {@code Lexer} cuts the text into tokens, and {@code
 * Grammar} groups them. {@code Terms} turns each word or phrase into a leaf, asking {@code WordEdges} which of its
 * punctuation counts, and {@code Filters} for what follows a field that is not text. {@code Positions} builds {@code NEAR}
 * and {@code ATLEAST}. {@code Clause} combines the leaves into one normal form, which {@code Interpretation} prints.
 */
package dev.tipoff.core.query;
