/**
 * The fault suite behind {@code ./tipoff faults}. A {@link dev.tipoff.system.faults.FaultRun} breaks the processes, servers
 * and connections of a {@link dev.tipoff.system.faults.FaultInstall} under load, and the {@link dev.tipoff.system.faults.check.Checker}
 * then compares the mail that the relay took with the mail that was owed.
 */
package dev.tipoff.system.faults;
