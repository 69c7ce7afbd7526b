/** The benchmarks of immediate mail and digests. */
package dev.tipoff.bench.delivery;
