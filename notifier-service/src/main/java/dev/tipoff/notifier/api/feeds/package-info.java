/** The routes that add, change and remove polled feeds. */
package dev.tipoff.notifier.api.feeds;
