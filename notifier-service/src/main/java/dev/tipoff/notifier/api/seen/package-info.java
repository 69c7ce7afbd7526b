/** The routes of reads, the seen set and the badge. */
package dev.tipoff.notifier.api.seen;
