package dev.tipoff.cli.stack;

import dev.tipoff.cli.Failure;
import picocli.CommandLine.Command;

/** Lists {@code faults} in the help. The script starts the suite, which is a program of its own. */
@Command(name = "faults", description = "Runs the fault suite. `tipoff faults --help` lists its options.")
public final class FaultsCommand implements Runnable {
    @Override
    public void run() {
        throw new Failure("Run the fault suite through the script: ./tipoff faults");
    }
}
