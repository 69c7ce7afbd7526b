/** Subscribers' addresses. */
package dev.tipoff.store.subscribers;
