/** Comparing the mail that came with the mail that was owed. */
package dev.tipoff.system.faults.check;
