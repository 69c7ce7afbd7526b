/** What a release stored and sent, how that is recorded, and the scenario that starts today's programs on it. */
package dev.tipoff.system.upgrade;
