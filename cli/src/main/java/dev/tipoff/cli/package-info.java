/** The {@code tipoff} command, and what all of its subcommands share. */
package dev.tipoff.cli;
