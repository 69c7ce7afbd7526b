/** What an operator is told of: each part of the install says what is wrong with it, and the notifier reports that. */
package dev.tipoff.core.check;
