/**
 * What each subscriber has read or been told: raw events, and one aggregated row that is merged from them. Merging
 * keeps the latest time of each article, so neither a replay nor the order of events changes the result.
 */
package dev.tipoff.store.seen;
