/** Polls the feeds of the settings and those of the API, and writes what is new in them to {@code news}. */
package dev.tipoff.percolator.feeds;
