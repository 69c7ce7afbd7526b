package dev.tipoff.cli.operate;

import dev.tipoff.cli.client.InstallOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "resume", description = "Ends a hold. What has waited is checked again and sent.")
public final class ResumeCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private InstallOptions install = new InstallOptions();

    @Override
    public void run() {
        install.connect().delete("/api/hold").orFail();
        spec.commandLine().getOut().println("Delivery is running.");
    }
}
