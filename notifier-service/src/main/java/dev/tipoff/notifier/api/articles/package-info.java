/** Publishing and retracting over HTTP. Both only write to {@code news}. */
package dev.tipoff.notifier.api.articles;
