/** The check of a match that is due at once. */
package dev.tipoff.delivery.immediate;
