/** Who has a subscriber erased: a client, the reader, or the passing of time. */
package dev.tipoff.notifier.erasure;
