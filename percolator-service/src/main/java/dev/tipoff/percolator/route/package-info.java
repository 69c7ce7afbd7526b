/** Writing each match to the topic of its destination and schedule. */
package dev.tipoff.percolator.route;
