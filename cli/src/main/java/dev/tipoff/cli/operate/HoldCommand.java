package dev.tipoff.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.cli.client.ApiClient;
import dev.tipoff.cli.client.InstallOptions;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "hold", description = "Holds all delivery until it is resumed. Matching goes on, and nothing is lost.")
public final class HoldCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private InstallOptions install = new InstallOptions();

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for whoever finds the hold.")
    private @Nullable String reason;

    @Option(names = "--status", description = "Only says whether there is a hold.")
    private boolean status;

    @Override
    public void run() {
        ApiClient api = install.connect();
        String query = reason == null ? "" : "?reason=" + URLEncoder.encode(reason, UTF_8);
        JsonNode hold = (status ? api.get("/api/hold") : api.put("/api/hold" + query)).orFail();
        spec.commandLine().getOut().println(describe(hold));
    }

    private static String describe(JsonNode hold) {
        if (!hold.path("held").asBoolean()) {
            return "Delivery is running.";
        }
        String why = hold.hasNonNull("reason") ? " (" + hold.get("reason").asText() + ")" : "";
        return "Delivery is on hold since " + hold.path("since").asText() + why + ". End that with: tipoff resume";
    }
}
