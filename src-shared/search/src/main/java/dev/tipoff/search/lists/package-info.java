/** The copy of the named lists that matching reads, since the percolator has no Cassandra. */
package dev.tipoff.search.lists;
