/** The terms that a text is indexed by, those that a query looks up, and where the two meet. */
package dev.tipoff.text.match;
