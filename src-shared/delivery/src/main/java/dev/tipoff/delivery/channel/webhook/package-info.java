/** Calls to webhooks, by the Standard Webhooks specification: the payload, its signature, and where it may go. */
package dev.tipoff.delivery.channel.webhook;
