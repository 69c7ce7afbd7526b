/**
 * One message a story. {@code CopyFinder} links an article to its copies once for the whole install, and {@code ToldCopies} asks a
 * reader's ledger about them, before the claim and again after it.
 */
package dev.tipoff.delivery.stories;
