/** The commands that run the local stack: up, down, status, logs and reset. */
package dev.tipoff.cli.stack;
