/** The few facts about an install that must outlive offsets, and that all three programs can reach. */
package dev.tipoff.messaging.state;
