/** The benchmarks of the seen set and the badge. */
package dev.tipoff.bench.seen;
