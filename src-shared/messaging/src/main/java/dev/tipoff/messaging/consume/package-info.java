/** The one way in: a record is acknowledged once it is handled, or is a dead letter. */
package dev.tipoff.messaging.consume;
