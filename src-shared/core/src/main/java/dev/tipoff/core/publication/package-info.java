/** The brands of one install. Each has its own articles, alerts, sender, look and language. */
package dev.tipoff.core.publication;
