/** The route that tells a receiver its secret. */
package dev.tipoff.notifier.api.webhooks;
