/** Decides which items of a feed are new, which are edited, and which have only changed their GUID or link. No I/O. */
package dev.tipoff.percolator.feeds.items;
