/** The kinds of fault. */
package dev.tipoff.system.faults.inject;
