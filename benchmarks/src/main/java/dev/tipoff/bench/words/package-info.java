/** How many word forms each language finds, beside Lucene's analyzers. */
package dev.tipoff.bench.words;
