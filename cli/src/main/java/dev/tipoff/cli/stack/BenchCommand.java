package dev.tipoff.cli.stack;

import dev.tipoff.cli.Failure;
import picocli.CommandLine.Command;

/** Lists {@code bench} in the help. The benchmarks are a program of their own, which the script starts. */
@Command(name = "bench", description = "Runs the benchmarks. `tipoff bench --help` lists their options.")
public final class BenchCommand implements Runnable {
    @Override
    public void run() {
        throw new Failure("Run the benchmarks through the script: ./tipoff bench");
    }
}
