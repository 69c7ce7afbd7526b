/** Cuts text into tokens, in the same way for every language. */
package dev.tipoff.text.tokens;
