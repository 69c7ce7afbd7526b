/** A {@code Channel} addresses, renders and sends for one kind of destination. Nothing else asks which kind it has. */
package dev.tipoff.delivery.channel;
