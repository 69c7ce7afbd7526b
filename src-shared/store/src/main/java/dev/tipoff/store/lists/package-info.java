/** The named lists that queries use. */
package dev.tipoff.store.lists;
