/** The topics' names, and their creation. */
package dev.tipoff.messaging.topics;
