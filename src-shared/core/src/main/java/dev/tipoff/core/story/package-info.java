/** What makes two articles one story. */
package dev.tipoff.core.story;
