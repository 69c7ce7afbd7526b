/** Tells a store that was lost from one that is new. */
package dev.tipoff.core.stores;
