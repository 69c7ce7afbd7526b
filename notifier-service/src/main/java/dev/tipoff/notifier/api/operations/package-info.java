/** What an operator steers: the hold, and rebuilds of the alert index. */
package dev.tipoff.notifier.api.operations;
