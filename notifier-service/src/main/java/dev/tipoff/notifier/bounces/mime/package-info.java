/** Reads a returned mail: a delivery status notification, an abuse report, or a mail server's own words. */
package dev.tipoff.notifier.bounces.mime;
