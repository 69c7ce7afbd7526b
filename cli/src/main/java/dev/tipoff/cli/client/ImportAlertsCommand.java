package dev.tipoff.cli.client;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "import", description = "Imports alerts from JSON Lines, a JSON array or CSV.")
final class ImportAlertsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private TransferOptions options = new TransferOptions();

    @Parameters(paramLabel = "FILE", description = "A file, or - for standard input.")
    private String file = "";

    @Override
    public Integer call() {
        return options.transfer(spec.commandLine(), RecordKind.ALERT, "Imported", List.of(file), null);
    }
}
