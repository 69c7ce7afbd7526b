/** Which dead letters an operator has replayed or dismissed. */
package dev.tipoff.store.deadletters;
