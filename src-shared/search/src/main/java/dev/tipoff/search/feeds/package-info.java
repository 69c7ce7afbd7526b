/** The feeds that were saved through the API, and the state of each polled feed. They share one index. */
package dev.tipoff.search.feeds;
