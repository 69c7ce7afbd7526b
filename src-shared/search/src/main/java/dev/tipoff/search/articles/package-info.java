/** The article index, the queries that run on it, highlighting, and expiry. */
package dev.tipoff.search.articles;
