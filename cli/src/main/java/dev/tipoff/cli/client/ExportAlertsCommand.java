package dev.tipoff.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.cli.Failure;
import java.net.URLEncoder;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Prints all alerts as JSON Lines, which import again unchanged.")
final class ExportAlertsCommand implements Runnable {
    private static final String PAGE = "/api/alerts?limit=1000";
    private static final List<String> DERIVED_FIELDS = List.of("interpretation", "warnings");

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private InstallOptions install = new InstallOptions();

    @Override
    public void run() {
        ApiClient api = install.connect();
        JsonLinesOutput out = new JsonLinesOutput(spec.commandLine().getOut());
        TransferCounts counts = new TransferCounts(spec.commandLine().getErr(), "Exported", "alert");
        JsonNode page = api.get(PAGE).orFail();
        while (true) {
            if (!page.path("items").isArray()) {
                throw new Failure("The server's answer is not a list of alerts. Check its address.");
            }
            for (JsonNode alert : page.path("items")) {
                out.print(((ObjectNode) alert).remove(DERIVED_FIELDS).toString());
            }
            out.flush();
            counts.accept(page.path("items").size());
            if (!page.hasNonNull("next")) {
                break;
            }
            String cursor = URLEncoder.encode(page.path("next").asText(), UTF_8);
            page = api.get(PAGE + "&after=" + cursor).orFail();
        }
        counts.printTotal();
    }
}
