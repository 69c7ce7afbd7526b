package dev.tipoff.cli.operate;

import dev.tipoff.cli.client.InstallOptions;
import dev.tipoff.core.stores.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "accept-loss", description = "Goes on with what a lost store holds now, where it cannot be restored.")
public final class AcceptLossCommand implements Runnable {

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private InstallOptions install = new InstallOptions();

    @Parameters(paramLabel = "STORE", description = "cassandra, articles, feeds or kafka, as the status page names it.")
    private Store store = Store.FEEDS;

    @Override
    public void run() {
        install.connect().post("/api/stores/" + store.label() + "/accept-loss").requireSuccess();
        spec.commandLine().getOut().println("The install goes on with the store " + store.label() + " as it is now.");
    }
}
