package dev.tipoff.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.cli.Failure;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.query.NamedList;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "lists",
        description = "Shows, saves and deletes the named lists that queries use as list:NAME.",
        subcommands = {
            ListsCommand.All.class,
            ListsCommand.Show.class,
            ListsCommand.Put.class,
            ListsCommand.Delete.class
        })
public final class ListsCommand {
    private static final String ROUTE = "/api/lists";

    abstract static class OnOneList extends ApiCommand implements Runnable {
        @Parameters(index = "0", paramLabel = "NAME", description = "The list's name.")
        private String typed = "";

        String name() {
            try {
                return NamedList.name(typed);
            } catch (BadInput e) {
                throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
            }
        }

        String route() {
            return ROUTE + "/" + URLEncoder.encode(name(), UTF_8);
        }
    }

    @Command(name = "list", description = "Prints each list's name and size, and whether it is public, as JSON Lines.")
    static final class All extends ApiCommand implements Runnable {
        @Override
        public void run() {
            print(install.connect().get(ROUTE).items("lists").valueStream().map(JsonNode::toString));
        }
    }

    @Command(name = "show", description = "Prints a list's entries, one a line, as put reads them.")
    static final class Show extends OnOneList {
        @Override
        public void run() {
            print(install.connect()
                    .get(route())
                    .orFail()
                    .path("entries")
                    .valueStream()
                    .map(JsonNode::asText));
        }
    }

    @Command(name = "put", description = "Creates or replaces a list.")
    static final class Put extends OnOneList {
        private static final int CREATED = 201;

        @Parameters(index = "1", paramLabel = "FILE", description = "One entry a line, or - for standard input.")
        private String file = "";

        @Option(names = "--public", description = "Readers may use it on the pages.")
        private boolean isPublic;

        @Option(names = "--allow-empty", description = "Save it even if the file has no entries.")
        private boolean allowEmpty;

        @Option(names = "--encoding", paramLabel = "NAME", description = "The file's encoding (default: UTF-8).")
        private Charset encoding = UTF_8;

        @Override
        public void run() {
            FileArgument input = new FileArgument(file);
            ListFile list = ListFile.read(input, encoding);
            List<String> entries = list.entries();
            if (entries.isEmpty() && !allowEmpty) {
                // A failed export leaves such a file, and it would silence every alert that uses the list.
                throw new Failure(
                        input.name() + ": There are no entries in it. For an empty list, give --allow-empty.");
            }
            ObjectNode body = JsonNodeFactory.instance.objectNode().put("public", isPublic);
            entries.forEach(body.putArray("entries")::add);
            ApiClient.Answer answer = install.connect().put(route(), body);
            PrintWriter err = spec.commandLine().getErr();
            for (JsonNode warning : answer.orFail().path("warnings")) {
                int index = warning.path("position").asInt(-1);
                String place = index >= 0 && index < entries.size()
                        ? input.place(list.lineOf(entries.get(index)))
                        : input.name();
                err.println(place + ": Warning: " + warning.path("detail").asText());
            }
            err.printf(
                    Locale.ROOT,
                    "%s the list %s, with %,d %s. It is %s.%n",
                    answer.status() == CREATED ? "Created" : "Replaced",
                    name(),
                    entries.size(),
                    entries.size() == 1 ? "entry" : "entries",
                    isPublic ? "public" : "not public");
        }
    }

    @Command(name = "delete", description = "Deletes a list that no alert uses.")
    static final class Delete extends OnOneList {
        @Option(names = "--force", description = "Also if alerts use it. They then take it to be empty.")
        private boolean force;

        @Override
        public void run() {
            ApiClient.Answer answer = install.connect().delete(route() + (force ? "?force=true" : ""));
            if (answer.status() / 100 != 2) {
                throw new Failure(answer.problem().replace("?force=true", "--force"));
            }
            spec.commandLine().getErr().println("Deleted the list " + name() + ".");
        }
    }
}
