/** Mends what a deleted or refused topic and expired offsets would cost, and reports what cannot be mended. */
package dev.tipoff.messaging.recovery;
