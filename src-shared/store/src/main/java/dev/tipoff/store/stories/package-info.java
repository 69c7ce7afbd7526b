/** Which articles are copies of each other. */
package dev.tipoff.store.stories;
