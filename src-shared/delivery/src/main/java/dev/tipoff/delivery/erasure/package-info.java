/** Removing a subscriber from every store. */
package dev.tipoff.delivery.erasure;
