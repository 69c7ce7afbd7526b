/** The alerts with their consent and status. This is their truth, and the alert index is made from it. */
package dev.tipoff.store.alerts;
