/** What became of each match. It only explains, and nothing is decided by it. */
package dev.tipoff.store.history;
