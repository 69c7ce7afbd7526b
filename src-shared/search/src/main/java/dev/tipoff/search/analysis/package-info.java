/** Articles and queries as the finished terms that Elasticsearch gets. */
package dev.tipoff.search.analysis;
