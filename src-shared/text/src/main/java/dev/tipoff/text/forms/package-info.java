/** The languages, and what the forms of one word have in common in each. */
package dev.tipoff.text.forms;
