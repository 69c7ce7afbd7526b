package dev.tipoff.cli.client;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "publish", description = "Publishes articles from JSON Lines, a JSON array, CSV, RSS or Atom.")
public final class PublishCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private TransferOptions options = new TransferOptions();

    @Option(
            names = "--id-prefix",
            paramLabel = "NAME",
            description = "Starts the ids of a feed's articles (default: made from the feed's own id or link).")
    private @Nullable String idPrefix;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A file, or - for standard input.")
    private List<String> files = new ArrayList<>();

    @Override
    public Integer call() {
        return options.transfer(spec.commandLine(), RecordKind.ARTICLE, "Published", files, idPrefix);
    }
}
