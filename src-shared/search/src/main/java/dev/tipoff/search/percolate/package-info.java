/** Finding the alerts that an article matches. */
package dev.tipoff.search.percolate;
