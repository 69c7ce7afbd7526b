/** Polls the bounce mailbox. */
package dev.tipoff.notifier.bounces.imap;
