package dev.tipoff.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.cli.Failure;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.input.BadInput;
import java.io.PrintWriter;
import java.util.Stack;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "add",
        description = "Adds one alert, and prints it as JSON.",
        modelTransformer = AddAlertCommand.QueriesMayStartWithMinus.class)
final class AddAlertCommand implements Runnable {
    private static final int EXISTED = 200;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private InstallOptions install = new InstallOptions();

    @Parameters(index = "0", paramLabel = "EMAIL", description = "Who gets the mail.")
    private String email = "";

    @Parameters(
            index = "1",
            paramLabel = "QUERY",
            parameterConsumer = QueriesMayStartWithMinus.class,
            description = "The search, as one argument: '\"interest rate\" -mortgage'.")
    private String query = "";

    @Option(
            names = "--frequency",
            paramLabel = "WORD",
            description = "immediate (default), hourly, daily, weekly or monthly.")
    private @Nullable String frequency;

    @Option(
            names = "--language",
            paramLabel = "CODE",
            description = "Of the query's words, such as de (default: the install's).")
    private @Nullable String language;

    @Option(names = "--name", paramLabel = "TEXT", description = "What mails call the alert (default: the query).")
    private @Nullable String name;

    @Option(
            names = {"--time-zone", "--timezone"},
            paramLabel = "ZONE",
            description = "Such as Europe/Vienna (default: UTC).")
    private @Nullable String timeZone;

    @Option(
            names = "--time",
            paramLabel = "HH:MM",
            description = "When a daily, weekly or monthly digest is sent (default: 00:00).")
    private @Nullable String time;

    @Option(
            names = "--days",
            paramLabel = "DAYS",
            description = "Such as mon-fri or sat,sun. A weekly alert has one day.")
    private @Nullable String days;

    @Option(
            names = "--day-of-month",
            paramLabel = "DAY",
            description = "Of a monthly digest: 1 (default) to 31, or last.")
    private @Nullable String dayOfMonth;

    @Option(
            names = "--quiet-hours",
            paramLabel = "FROM-TO",
            description = "Such as 22:00-07:00. What falls within them comes at their end.")
    private @Nullable String quietHours;

    @Option(
            names = "--similar",
            paramLabel = "WORD",
            description = "all (default), or once to tell the copies of a story once.")
    private @Nullable String similar;

    @Option(
            names = "--sort",
            paramLabel = "WORD",
            description = "The order of a digest: newest (default) or relevance.")
    private @Nullable String sort;

    @Option(names = "--subscriber-id", paramLabel = "ID", description = "The site's own id for the reader.")
    private @Nullable String subscriberId;

    @Option(
            names = "--publication",
            paramLabel = "NAME",
            converter = NotBlank.class,
            description = "Whose articles it matches (default: default).")
    private @Nullable String publication;

    @Option(
            names = "--locale",
            paramLabel = "CODE",
            description = "The language of the reader's mail and pages, such as de.")
    private @Nullable String locale;

    @Option(names = "--confirm", description = "Mail the reader a link, and start the alert only once it is confirmed.")
    private boolean confirm;

    @Override
    public void run() {
        JsonNode draft = draft();
        ApiClient.Answer answer = install.connect().post(RecordKind.ALERT.path(), draft);
        JsonNode alert = answer.orFail();
        spec.commandLine().getOut().println(alert);
        PrintWriter err = spec.commandLine().getErr();
        err.println((answer.status() == EXISTED ? "The reader has this alert already" : "Added") + ". It matches: "
                + alert.path("interpretation").asText());
        if (alert.path("status").asText().equals(AlertStatus.UNCONFIRMED.label())) {
            err.println("It starts once the reader has confirmed it.");
        }
        alert.path("warnings")
                .forEach(warning ->
                        err.println("Warning: " + warning.path("detail").asText()));
    }

    private JsonNode draft() {
        ObjectNode given = JsonNodeFactory.instance
                .objectNode()
                .put("email", email)
                .put("query", query)
                .put("frequency", frequency)
                .put("language", language)
                .put("name", name)
                .put("timeZone", timeZone)
                .put("time", time)
                .put("days", days)
                .put("dayOfMonth", dayOfMonth)
                .put("quietHours", quietHours)
                .put("similar", similar)
                .put("sort", sort)
                .put("subscriberId", subscriberId)
                .put("publication", publication)
                .put("locale", locale)
                .put("confirm", confirm);
        // The JVM decodes arguments by the locale, and marks what that cannot express.
        if (given.toString().contains("\uFFFD")) {
            throw new Failure("An argument has letters that the current locale cannot express. Set LC_ALL=C.UTF-8.");
        }
        try {
            ObjectNode draft = AlertJson.write(AlertJson.read(given));
            // Where the frequency has no use for them, the server says so.
            Stream.of("time", "days", "dayOfMonth")
                    .filter(given::hasNonNull)
                    .forEach(key -> draft.putIfAbsent(key, given.get(key)));
            return publication == null ? draft : draft.put("publication", publication);
        } catch (BadInput e) {
            throw new Failure(String.valueOf(e.getMessage()), e);
        }
    }

    /** Without this, {@code '-hotel paris'} would be the option {@code -h}. */
    static final class QueriesMayStartWithMinus implements IModelTransformer, IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> args, ArgSpec query, CommandSpec command) {
            query.setValue(args.pop());
        }

        @Override
        public CommandSpec transform(CommandSpec command) {
            command.parser().unmatchedOptionsArePositionalParams(true).posixClusteredShortOptionsAllowed(false);
            return command;
        }
    }
}
