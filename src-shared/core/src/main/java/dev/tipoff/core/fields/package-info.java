/** The typed fields that a site declares for its articles, such as a rent or a place. */
package dev.tipoff.core.fields;
