/** The webhooks of Amazon SES, Postmark, SendGrid and Mailgun: how each proves who it is, and what its events mean. */
package dev.tipoff.notifier.bounces.providers;
