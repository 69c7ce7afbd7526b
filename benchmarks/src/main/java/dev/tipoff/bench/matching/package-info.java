/** The benchmarks of matching, and their baselines. */
package dev.tipoff.bench.matching;
