/** An SMTP relay that keeps what it is given. */
package dev.tipoff.servers.inbox;
