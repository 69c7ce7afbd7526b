/** Starting, watching and stopping a child process. */
package dev.tipoff.servers.process;
