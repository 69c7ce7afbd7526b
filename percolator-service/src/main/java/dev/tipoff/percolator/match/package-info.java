/** Keeping alerts that match too much out of percolation. */
package dev.tipoff.percolator.match;
