/** An operator's hold on all delivery. */
package dev.tipoff.store.hold;
