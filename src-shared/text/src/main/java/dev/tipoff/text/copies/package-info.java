/** Tells the copies of one story, as outlets edit them, from reports that only share a template. */
package dev.tipoff.text.copies;
