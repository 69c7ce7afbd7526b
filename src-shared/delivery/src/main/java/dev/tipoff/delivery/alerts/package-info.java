/** Keeps the alert index in step with the alerts in Cassandra. */
package dev.tipoff.delivery.alerts;
