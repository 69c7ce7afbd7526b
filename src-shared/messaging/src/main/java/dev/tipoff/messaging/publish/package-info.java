/** The one way out: a write completes when all in-sync replicas have it. */
package dev.tipoff.messaging.publish;
