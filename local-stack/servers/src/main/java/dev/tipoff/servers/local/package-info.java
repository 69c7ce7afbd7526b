/** Each server and program as a child process. */
package dev.tipoff.servers.local;
