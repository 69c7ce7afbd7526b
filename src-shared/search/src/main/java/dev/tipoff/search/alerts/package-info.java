/** The alert index: how it follows the stored alerts, and how it is made anew from them. */
package dev.tipoff.search.alerts;
