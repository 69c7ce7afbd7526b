package dev.tipoff.cli.client;

import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that calls an install, and prints what it answers. */
abstract class ApiCommand {

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    InstallOptions install = new InstallOptions();

    void print(Stream<String> lines) {
        LinesOutput out = new LinesOutput(spec.commandLine().getOut());
        lines.forEach(out::print);
        out.flush();
    }
}
