/** The install's backlogs as gauges. */
package dev.tipoff.notifier.metrics;
