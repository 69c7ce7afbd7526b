package dev.tipoff.cli.operate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.cli.Failure;
import dev.tipoff.cli.client.ApiClient;
import dev.tipoff.cli.client.InstallOptions;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "rebuild",
        description = "Rebuilds the alert index while it is in use, or follows the rebuild that is under way.")
public final class RebuildCommand implements Callable<Integer> {
    private static final String ROUTE = "/api/alert-index/rebuild";
    private static final Set<String> UNDER_WAY = Set.of("copying", "switching");

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private InstallOptions install = new InstallOptions();

    @Override
    public Integer call() throws InterruptedException {
        ApiClient api = install.connect();
        PrintWriter progress = spec.commandLine().getErr();
        JsonNode status = api.post(ROUTE).orFail();
        String old = status.path("index").asText();
        long shown = -1;
        while (UNDER_WAY.contains(status.path("state").asText())
                && status.path("index").asText().equals(old)) {
            if (status.path("copied").asLong() != shown) {
                shown = status.path("copied").asLong();
                progress.printf(
                        Locale.US,
                        "Alerts copied: %,d of %,d.%n",
                        shown,
                        status.path("total").asLong());
            }
            Thread.sleep(500);
            status = api.get(ROUTE).orFail();
        }
        if (status.path("index").asText().equals(old)) {
            throw new Failure("The rebuild failed, and the old index is still in use. "
                    + Objects.toString(status.path("detail").textValue(), "The log of notifier-service says why."));
        }
        spec.commandLine()
                .getOut()
                .printf("Rebuilt as %s. Shards: %s.%n", status.path("index").asText(), status.path("shards"));
        return 0;
    }
}
