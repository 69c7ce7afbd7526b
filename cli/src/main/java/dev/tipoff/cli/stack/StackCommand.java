package dev.tipoff.cli.stack;

import dev.tipoff.cli.DataOption;
import dev.tipoff.cli.supervise.LocalStack;
import dev.tipoff.cli.supervise.StackFolder;
import java.io.PrintWriter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command on the stack in {@code --data}. Results go to standard output, and progress to standard error. */
abstract class StackCommand implements Runnable {
    @Mixin
    private DataOption data = new DataOption();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    final StackFolder folder() {
        return new StackFolder(data.dir());
    }

    final LocalStack stack() {
        return new LocalStack(data.dir(), err()::println);
    }

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    final PrintWriter err() {
        return spec.commandLine().getErr();
    }
}
