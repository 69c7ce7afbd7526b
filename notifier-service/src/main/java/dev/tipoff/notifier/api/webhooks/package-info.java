/** The routes for those who set up a webhook: its secret, and a sample call. */
package dev.tipoff.notifier.api.webhooks;
