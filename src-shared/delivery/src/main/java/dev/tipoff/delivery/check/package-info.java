/** What the checks of immediate messages and of digests share: whom to write to, the result, and its record. */
package dev.tipoff.delivery.check;
