/** Judges a query on one article in process, as the percolator does. */
package dev.tipoff.core.match;
