/** The routes about people: what was delivered to them, and which addresses get no mail. */
package dev.tipoff.notifier.api.subscribers;
