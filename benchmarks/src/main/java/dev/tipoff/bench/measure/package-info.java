/** Figures, their spread, and charts. */
package dev.tipoff.bench.measure;
