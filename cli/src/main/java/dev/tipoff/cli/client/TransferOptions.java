package dev.tipoff.cli.client;

import dev.tipoff.cli.files.DateOrder;
import dev.tipoff.cli.files.RecordFile;
import dev.tipoff.core.input.BadInput;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code publish} and {@code alerts import} share. */
final class TransferOptions {
    @Mixin
    private InstallOptions install = new InstallOptions();

    @Option(names = "--dry-run", description = "Print the records as read, in JSON Lines, and send nothing.")
    private boolean dryRun;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The files' encoding (default: UTF-8, or what a feed declares).")
    private @Nullable Charset encoding;

    @Option(names = "--date-order", paramLabel = "dmy|mdy", description = "How to read 01/02/2026 in CSV.")
    private @Nullable DateOrder dateOrder;

    /** Gives the exit code. */
    int transfer(CommandLine command, RecordKind kind, String verb, List<String> files, @Nullable String idPrefix) {
        RecordFile format;
        try {
            format = new RecordFile(kind.layout(), encoding, dateOrder, idPrefix);
        } catch (BadInput e) {
            throw new CommandLine.ParameterException(command, "--id-prefix: " + e.getMessage());
        }
        TransferCounts counts = new TransferCounts(command.getErr(), dryRun ? "Dry run: read" : verb, kind.noun());
        RecordTarget destination = dryRun
                ? new DryRun(kind, new JsonLinesOutput(command.getOut()), counts)
                : new Upload(kind, install.connect(), counts);
        new Transfer(format, destination, counts).run(files);
        return counts.isClean() ? 0 : 1;
    }
}
