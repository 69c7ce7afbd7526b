/** What the benchmarks of one run share. */
package dev.tipoff.bench.run;
