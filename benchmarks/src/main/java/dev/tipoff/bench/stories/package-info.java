/** How well the copies of a story are told from other articles. */
package dev.tipoff.bench.stories;
