/** Storing an article, and deciding whether this version of it alerts anybody. */
package dev.tipoff.percolator.ingest;
