/** The pages on which a reader asks for an alert, and confirms it. */
package dev.tipoff.notifier.web.subscribe;
