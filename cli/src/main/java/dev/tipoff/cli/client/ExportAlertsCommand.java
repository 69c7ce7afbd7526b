package dev.tipoff.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
        LinesOutput out = new LinesOutput(spec.commandLine().getOut());
        TransferCounts counts = new TransferCounts(spec.commandLine().getErr(), "Exported", "alert");
        ApiClient.Answer page = api.get(PAGE);
        while (true) {
            JsonNode alerts = page.items("alerts");
            for (JsonNode alert : alerts) {
                out.print(((ObjectNode) alert).remove(DERIVED_FIELDS).toString());
            }
            out.flush();
            counts.accept(alerts.size());
            if (!page.body().hasNonNull("next")) {
                break;
            }
            String cursor = URLEncoder.encode(page.body().path("next").asText(), UTF_8);
            page = api.get(PAGE + "&after=" + cursor);
        }
        counts.printTotal();
    }
}
