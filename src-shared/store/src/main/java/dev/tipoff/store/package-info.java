/** Cassandra: one class for each table, or for a few that change together. No CQL or row leaves this module. */
package dev.tipoff.store;
