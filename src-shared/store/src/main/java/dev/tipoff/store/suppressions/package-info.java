/** The addresses that get no more mail. */
package dev.tipoff.store.suppressions;
