/** Storing an article, deciding whether this version of it alerts anybody, and expiring it. */
package dev.tipoff.percolator.ingest;
