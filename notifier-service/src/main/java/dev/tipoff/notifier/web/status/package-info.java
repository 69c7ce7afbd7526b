/** The operators' pages. Every figure is read from the servers, so all instances show the same. */
package dev.tipoff.notifier.web.status;
