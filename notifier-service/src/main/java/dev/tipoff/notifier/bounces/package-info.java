/**
 * Bounces and complaints. Each source turns what it gets into a {@link dev.tipoff.notifier.bounces.BounceReport}, and {@link
 * dev.tipoff.notifier.bounces.BounceRecorder} ties that to a mail of ours, suppresses its address and adds to its history.
 */
package dev.tipoff.notifier.bounces;
