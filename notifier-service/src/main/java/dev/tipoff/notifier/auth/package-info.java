/** API keys as Quarkus Security identities. The readers' routes are open, and check a signed link themselves. */
package dev.tipoff.notifier.auth;
