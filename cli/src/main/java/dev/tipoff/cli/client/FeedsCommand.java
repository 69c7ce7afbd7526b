package dev.tipoff.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.net.FeedUrl;
import dev.tipoff.feeds.Opml;
import dev.tipoff.feeds.OpmlWriter;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "feeds",
        description = "Lists, adds, removes, imports and exports the RSS and Atom feeds that are polled.",
        subcommands = {
            FeedsCommand.All.class,
            FeedsCommand.Add.class,
            FeedsCommand.Remove.class,
            ImportFeedsCommand.class,
            FeedsCommand.Export.class
        })
public final class FeedsCommand {

    static final String ROUTE = "/api/feeds";

    abstract static class OnAllFeeds extends ApiCommand {

        @Option(
                names = "--publication",
                paramLabel = "NAME",
                converter = NotBlank.class,
                description = "Only the feeds of this publication.")
        private @Nullable String publication;

        List<JsonNode> feeds(boolean withLogins) {
            ApiClient api = install.connect();
            String first = ROUTE + "?limit=1000" + (withLogins ? "&logins=true" : "")
                    + (publication == null ? "" : "&publication=" + URLEncoder.encode(publication, UTF_8));
            List<JsonNode> feeds = new ArrayList<>();
            for (ApiClient.Answer page = api.get(first); ; ) {
                page.items("feeds").forEach(feeds::add);
                if (!page.body().hasNonNull("next")) {
                    return feeds;
                }
                page = api.get(first + "&after="
                        + URLEncoder.encode(page.body().path("next").asText(), UTF_8));
            }
        }
    }

    @Command(name = "list", description = "Prints each feed and how its polls are going, as JSON Lines.")
    static final class All extends OnAllFeeds implements Runnable {

        @Override
        public void run() {
            print(feeds(false).stream().map(JsonNode::toString));
        }
    }

    @Command(name = "export", description = "Prints the feeds as OPML, which imports again unchanged.")
    static final class Export extends OnAllFeeds implements Runnable {

        @Override
        public void run() {
            List<JsonNode> listed = feeds(false);
            boolean hasLogins =
                    listed.stream().anyMatch(feed -> feed.path("url").asText().contains("//" + FeedUrl.MASK + "@"));
            List<JsonNode> all = hasLogins ? feeds(true) : listed;
            List<Map<Opml.Field, String>> outlines = all.stream()
                    .filter(feed -> feed.has("url"))
                    .map(Export::fields)
                    .toList();
            print(OpmlWriter.write(outlines).lines());
            PrintWriter err = spec.commandLine().getErr();
            TransferCounts counts = new TransferCounts(err, "Exported", "feed");
            counts.accept(outlines.size());
            counts.printTotal();
            if (hasLogins) {
                err.println("Warning: Some of the URLs hold a user name and password.");
            }
            if (outlines.size() < all.size()) {
                err.println("Those in the settings are left out, since only the percolator knows their URLs: "
                        + (all.size() - outlines.size()) + ".");
            }
        }

        private static Map<Opml.Field, String> fields(JsonNode feed) {
            Map<Opml.Field, String> fields = new EnumMap<>(Opml.Field.class);
            Stream.of(Opml.Field.values())
                    .filter(field -> feed.hasNonNull(field.label()))
                    .forEach(field -> fields.put(field, feed.path(field.label()).asText()));
            fields.remove(Opml.Field.RESTRICTED, "false");
            return fields;
        }
    }

    @Command(name = "add", description = "Adds a feed, or changes the one that has this name or URL.")
    static final class Add extends ApiCommand implements Runnable {

        private static final int CREATED = 201;

        @Parameters(
                arity = "1..2",
                paramLabel = "[NAME] URL",
                hideParamSyntax = true,
                description = "The feed's address, after a name for it (default: one is made up).")
        private List<String> nameAndUrl = List.of();

        @Option(names = "--name", paramLabel = "NAME", description = "The same as NAME.")
        private @Nullable String name;

        @Option(names = "--title", paramLabel = "TEXT", description = "What feed readers call it in an export.")
        private @Nullable String title;

        @Option(names = "--interval", paramLabel = "TIME", description = "Such as 15m (default: the install's).")
        private @Nullable String interval;

        @Option(names = "--id-prefix", paramLabel = "PREFIX", description = "Starts its articles' ids (default: NAME).")
        private @Nullable String idPrefix;

        @Option(names = "--source", paramLabel = "TEXT", description = "Its articles' source (default: its site).")
        private @Nullable String source;

        @Option(
                names = "--publication",
                paramLabel = "NAME",
                converter = NotBlank.class,
                description = "Whose its articles are.")
        private @Nullable String publication;

        @Option(names = "--restricted", negatable = true, description = "Its bodies are matched and never shown.")
        private @Nullable Boolean restricted;

        @Override
        public void run() {
            ObjectNode feed = JsonNodeFactory.instance
                    .objectNode()
                    .put("url", nameAndUrl.get(nameAndUrl.size() - 1))
                    .put("name", nameAndUrl.size() == 2 ? nameAndUrl.get(0) : name)
                    .put("title", title)
                    .put("interval", interval)
                    .put("idPrefix", idPrefix)
                    .put("source", source)
                    .put("publication", publication)
                    .put("restricted", restricted)
                    // To the API, null means the default, and an option that was not given is to stay as it is.
                    .removeNulls();
            ApiClient.Answer answer = install.connect().post(ROUTE, feed);
            JsonNode saved = answer.orFail();
            print(Stream.of(saved.toString()));
            spec.commandLine()
                    .getErr()
                    .printf(
                            answer.status() == CREATED
                                    ? "Added the feed %s. What it has now alerts nobody.%n"
                                    : "Saved the feed %s, which was there already.%n",
                            saved.path("name").asText());
        }
    }

    @Command(name = "remove", description = "Stops polling feeds. Their articles stay.")
    static final class Remove extends ApiCommand implements Runnable {

        @Parameters(arity = "1..*", paramLabel = "NAME", converter = NotBlank.class, description = "As list shows it.")
        private List<String> names = List.of();

        @Override
        public void run() {
            ApiClient api = install.connect();
            for (String name : names) {
                api.delete(ROUTE + "/" + URLEncoder.encode(name, UTF_8)).requireSuccess();
                spec.commandLine().getErr().println("Removed the feed " + name + ".");
            }
        }
    }
}
