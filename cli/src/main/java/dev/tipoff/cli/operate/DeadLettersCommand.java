package dev.tipoff.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.cli.Failure;
import dev.tipoff.cli.client.ApiClient;
import dev.tipoff.cli.client.InstallOptions;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "dead-letters",
        description = "Lists, replays and dismisses the records that could not be handled.",
        subcommands = {DeadLettersCommand.Show.class, DeadLettersCommand.Replay.class, DeadLettersCommand.Dismiss.class
        })
public final class DeadLettersCommand {
    enum Queue {
        NEWS,
        DELIVERY,
        SEEN;

        String route() {
            return "/api/dead-letters/" + this;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Command(
            name = "list",
            description =
                    "Prints the letters that wait as JSON Lines, oldest first, each with its reader and articles.")
    static final class Show implements Runnable {
        @Spec
        private CommandSpec spec = CommandSpec.create();

        @Mixin
        private InstallOptions install = new InstallOptions();

        @Parameters(paramLabel = "QUEUE", arity = "0..1", description = "news, delivery or seen (default: all).")
        private @Nullable Queue only;

        @Override
        public void run() {
            ApiClient api = install.connect();
            for (Queue queue : only == null ? List.of(Queue.values()) : List.of(only)) {
                JsonNode page = print(api, queue, "");
                while (page.hasNonNull("next")) {
                    page = print(api, queue, page.get("next").asText());
                }
                spec.commandLine().getErr().printf("Waiting in %s: %s.%n", queue, page.path("waiting"));
            }
        }

        private JsonNode print(ApiClient api, Queue queue, String after) {
            JsonNode page =
                    api.get(queue.route() + "?limit=1000&after=" + after).orFail();
            for (JsonNode letter : page.path("items")) {
                spec.commandLine().getOut().println(((ObjectNode) letter).put("queue", queue.toString()));
            }
            return page;
        }
    }

    /** A command that acts on the named letters, or on all that wait. */
    abstract static class Action implements Runnable {
        @Spec
        CommandSpec spec = CommandSpec.create();

        @Mixin
        private InstallOptions install = new InstallOptions();

        @Parameters(index = "0", paramLabel = "QUEUE", description = "news, delivery or seen.")
        private Queue queue = Queue.NEWS;

        @Parameters(index = "1..*", paramLabel = "ID", description = "Letters, by the ids that list gives.")
        private List<String> ids = new ArrayList<>();

        @Option(names = "--all", description = "All that wait in the queue.")
        private boolean all;

        List<JsonNode> ask(String verb) {
            if (all != ids.isEmpty()) {
                throw new ParameterException(spec.commandLine(), "Give either ids or --all.");
            }
            ApiClient api = install.connect();
            Stream<String> targets = all ? Stream.of("") : ids.stream().map(id -> "/" + URLEncoder.encode(id, UTF_8));
            return targets.map(target ->
                            api.post(queue.route() + target + "/" + verb).orFail())
                    .toList();
        }

        static long sum(List<JsonNode> answers, String field) {
            return answers.stream()
                    .mapToLong(answer -> answer.path(field).asLong())
                    .sum();
        }
    }

    @Command(name = "replay", description = "Puts letters back on their way. One that fails again gets a new id.")
    static final class Replay extends Action {
        @Override
        public void run() {
            List<JsonNode> answers = ask("replay");
            spec.commandLine().getOut().printf("Replayed: %d.%n", sum(answers, "replayed"));
            PrintWriter err = spec.commandLine().getErr();
            answers.stream()
                    .flatMap(answer -> answer.path("refusals").valueStream())
                    .forEach(
                            refusal -> err.printf("%s: %s%n", refusal.path("id").asText(), refusal.path("detail")));
            if (sum(answers, "refused") > 0) {
                throw new Failure("Cannot be replayed, and still waiting: " + sum(answers, "refused") + ".");
            }
        }
    }

    @Command(name = "dismiss", description = "Takes letters off the list without sending them.")
    static final class Dismiss extends Action {
        @Override
        public void run() {
            spec.commandLine().getOut().printf("Dismissed: %d.%n", sum(ask("dismiss"), "dismissed"));
        }
    }
}
