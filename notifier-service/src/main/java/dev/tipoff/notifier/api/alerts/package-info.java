/** The routes that save, list and preview alerts. */
package dev.tipoff.notifier.api.alerts;
