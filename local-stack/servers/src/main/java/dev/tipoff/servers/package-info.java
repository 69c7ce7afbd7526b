/**
 * Real servers, and Tipoff's own programs, as child processes on loopback.
 *
 * <p>Tests start with {@link dev.tipoff.servers.testing.TestServers} and {@link dev.tipoff.servers.inbox.Inbox}. To stop, kill and
 * restart things, use {@link dev.tipoff.servers.local.LocalServer} and {@link dev.tipoff.servers.local.LocalProgram}. Both run from
 * a copy of what the build made, so that a rebuild disturbs nothing that is running.
 */
package dev.tipoff.servers;
