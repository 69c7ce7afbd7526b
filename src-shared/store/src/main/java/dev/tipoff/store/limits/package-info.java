/** Rates and counts that all processes of an install share. */
package dev.tipoff.store.limits;
