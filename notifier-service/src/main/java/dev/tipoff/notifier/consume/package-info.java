/** The consumers of the mail, webhook and {@code seen} topics. */
package dev.tipoff.notifier.consume;
