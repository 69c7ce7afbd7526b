/** Requests to the cluster, what their failures mean, and the creation of the indices. */
package dev.tipoff.search.client;
