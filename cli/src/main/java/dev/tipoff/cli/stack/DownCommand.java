package dev.tipoff.cli.stack;

import picocli.CommandLine.Command;

@Command(name = "down", description = "Stops all that `up` started. The data stays.")
public final class DownCommand extends StackCommand {
    @Override
    public void run() {
        if (folder().state().isEmpty()) {
            out().println("There is no stack in " + folder().dir() + ", so nothing was stopped.");
            return;
        }
        stack().down();
        out().println("Tipoff is down. Its data stays in " + folder().dir() + ".");
    }
}
