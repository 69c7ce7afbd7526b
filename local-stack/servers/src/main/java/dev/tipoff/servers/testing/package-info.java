/** The servers that tests share. */
package dev.tipoff.servers.testing;
