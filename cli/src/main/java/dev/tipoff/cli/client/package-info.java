/** The commands that talk to an install's HTTP API: {@code publish} and {@code alerts}. */
package dev.tipoff.cli.client;
