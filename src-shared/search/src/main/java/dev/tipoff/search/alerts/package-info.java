/** The alert index, and its rebuild while it is in use. */
package dev.tipoff.search.alerts;
