/** Articles, queries and readers. */
package dev.tipoff.bench.workload;
