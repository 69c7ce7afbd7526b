/** Words from text, and the passages that are shown. No I/O, and no other module. */
package dev.tipoff.text;
