/** An Atom feed for each alert, under a signed URL. */
package dev.tipoff.notifier.web.feed;
