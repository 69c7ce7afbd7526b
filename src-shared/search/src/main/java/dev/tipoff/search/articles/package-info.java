/** The article index, the queries that run on it, and highlighting. */
package dev.tipoff.search.articles;
