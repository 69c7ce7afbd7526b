/** The state of each polled feed. */
package dev.tipoff.search.feeds;
