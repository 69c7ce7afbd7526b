/** The Cassandra session and schema. The CQL is in the resources under {@code cql/}. */
package dev.tipoff.store.cassandra;
