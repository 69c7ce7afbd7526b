package dev.tipoff.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.cli.Failure;
import dev.tipoff.cli.files.XmlFile;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.net.FeedUrl;
import dev.tipoff.feeds.Opml;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Adds the feeds of an OPML file. Those that are there already are not added again.")
final class ImportFeedsCommand extends ApiCommand implements Callable<Integer> {

    private static final int FEEDS_PER_REQUEST = 500;

    private record Row(int line, ObjectNode feed) {}

    /** A feed that is in several folders is listed in each. */
    private record Identity(@Nullable String name, String urlKey, String publication) {}

    @Parameters(paramLabel = "FILE", description = "As a feed reader exports it, or - for standard input.")
    private String file = "";

    @Option(
            names = "--publication",
            paramLabel = "NAME",
            converter = NotBlank.class,
            description = "For the feeds that name none.")
    private @Nullable String publication;

    @Option(names = "--interval", paramLabel = "TIME", description = "For the feeds that name none, such as 30m.")
    private @Nullable String interval;

    @Option(names = "--encoding", paramLabel = "NAME", description = "In place of the one that the file declares.")
    private @Nullable Charset encoding;

    @Option(names = "--dry-run", description = "Print the feeds as JSON Lines, and send nothing.")
    private boolean dryRun;

    @Override
    public Integer call() {
        FileArgument input = new FileArgument(file);
        TransferCounts counts = new TransferCounts(spec.commandLine().getErr(), dryRun ? "Read" : "Imported", "feed");
        List<Row> rows;
        try (InputStream source = input.open()) {
            rows = rows(XmlFile.read(source, encoding, "The file is larger than 64 MB."), input, counts);
        } catch (IOException | BadInput e) {
            throw new Failure(input.name() + ": " + e.getMessage(), e);
        }
        if (rows.isEmpty() && counts.isClean()) {
            throw new Failure(input.name() + ": There are no feeds in it: no outline has an xmlUrl.");
        }
        if (dryRun) {
            print(rows.stream().map(row -> row.feed().toString()));
            counts.accept(rows.size());
        } else {
            ApiClient api = install.connect();
            for (int from = 0; from < rows.size(); from += FEEDS_PER_REQUEST) {
                send(api, rows.subList(from, Math.min(rows.size(), from + FEEDS_PER_REQUEST)), input, counts);
            }
        }
        counts.printTotal();
        return counts.isClean() ? 0 : 1;
    }

    private List<Row> rows(XmlFile xml, FileArgument input, TransferCounts counts) {
        Opml list = Opml.read(xml.text().text());
        list.refused().forEach(outline -> counts.reject(input.place(outline.line()), outline.cause()));
        List<Row> rows = new ArrayList<>();
        Set<Identity> listed = new HashSet<>();
        for (Opml.Outline outline : list.feeds()) {
            Map<Opml.Field, String> fields = outline.fields();
            try {
                FeedUrl url = FeedUrl.typed(fields.getOrDefault(Opml.Field.URL, ""));
                ObjectNode feed = JsonNodeFactory.instance
                        .objectNode()
                        .put("publication", publication)
                        .put("interval", interval)
                        .removeNulls();
                fields.forEach((field, value) -> feed.put(field.label(), value));
                xml.faultIn(feed.toString()).ifPresent(cause -> {
                    throw new BadInput(cause);
                });
                if (listed.add(new Identity(
                        fields.get(Opml.Field.NAME),
                        url.key(),
                        feed.path("publication").asText()))) {
                    rows.add(new Row(outline.line(), feed.put("url", url.value())));
                }
            } catch (BadInput e) {
                counts.reject(input.place(outline.line()), String.valueOf(e.getMessage()));
            }
        }
        return rows;
    }

    private static void send(ApiClient api, List<Row> rows, FileArgument input, TransferCounts counts) {
        String lines = rows.stream().map(row -> row.feed() + "\n").collect(Collectors.joining());
        JsonNode answer =
                api.postLines(FeedsCommand.ROUTE, lines.getBytes(UTF_8)).orFail();
        if (answer.path("accepted").asInt() + answer.path("rejected").size() != rows.size()) {
            throw new Failure("The server's answer does not account for the feeds that were sent. Check its address.");
        }
        for (JsonNode refusal : answer.path("rejected")) {
            counts.reject(
                    input.place(rows.get(refusal.path("line").asInt() - 1).line()),
                    refusal.path("detail").asText());
        }
        counts.accept(answer.path("accepted").asInt());
    }
}
