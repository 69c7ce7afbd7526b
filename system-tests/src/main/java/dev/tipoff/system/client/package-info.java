/** Clients of the API. */
package dev.tipoff.system.client;
