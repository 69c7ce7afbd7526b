/** What the processes of an install have seen of the SMTP relay, so that each can judge by all of it. */
package dev.tipoff.store.relay;
