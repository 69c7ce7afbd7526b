package dev.tipoff.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Prints alerts as JSON Lines, which import again unchanged.")
final class ExportAlertsCommand implements Runnable {
    private static final String PAGE = "/api/alerts?limit=1000";
    private static final List<String> DERIVED_FIELDS = List.of("interpretation", "warnings");

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private InstallOptions install = new InstallOptions();

    @Option(
            names = "--email",
            paramLabel = "ADDRESS",
            converter = NotBlank.class,
            description = "Only the alerts of readers with this address.")
    private @Nullable String email;

    @Option(
            names = "--publication",
            paramLabel = "NAME",
            converter = NotBlank.class,
            description = "Only the alerts of this publication.")
    private @Nullable String publication;

    @Override
    public void run() {
        ApiClient api = install.connect();
        LinesOutput out = new LinesOutput(spec.commandLine().getOut());
        TransferCounts counts = new TransferCounts(spec.commandLine().getErr(), "Exported", "alert");
        String firstPage = PAGE + parameter("email", email) + parameter("publication", publication);
        ApiClient.Answer page = api.get(firstPage);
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
            page = api.get(
                    firstPage + parameter("after", page.body().path("next").asText()));
        }
        counts.printTotal();
    }

    private static String parameter(String name, @Nullable String value) {
        return value == null ? "" : "&" + name + "=" + URLEncoder.encode(value, UTF_8);
    }
}
