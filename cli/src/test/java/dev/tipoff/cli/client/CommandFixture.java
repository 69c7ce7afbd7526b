package dev.tipoff.cli.client;

import static java.util.stream.Collectors.joining;

import dev.tipoff.cli.Tipoff;
import dev.tipoff.cli.client.ScriptedApi.Reply;
import dev.tipoff.cli.client.ScriptedApi.Request;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands against a scripted API, or with no server at all. */
abstract class CommandFixture {
    @TempDir
    Path dir;

    ScriptedApi api;

    record Result(int exit, String out, String err) {}

    @AfterEach
    void stop() {
        if (api != null) {
            api.close();
        }
    }

    void serve(Function<Request, Reply> script) throws IOException {
        api = new ScriptedApi(script);
    }

    /** A site with these fields, each as {@code name:type}, that leaves all else to the script. */
    void serveSite(Function<Request, Reply> script, String... fields) throws IOException {
        String items = Stream.of(fields)
                .map(field -> "{\"name\":\"" + field.replace(":", "\",\"type\":\"") + "\"}")
                .collect(joining(","));
        serve(request -> request.target().equals("/api/fields")
                ? new Reply(200, "{\"items\":[" + items + "],\"next\":null}")
                : script.apply(request));
    }

    List<Request> posts() {
        return api.requests.stream()
                .filter(request -> request.method().equals("POST"))
                .toList();
    }

    String posted() {
        return posts().stream().map(Request::body).collect(joining());
    }

    String file(String content) throws IOException {
        return Files.writeString(dir.resolve("input"), content).toString();
    }

    Result remote(String... args) {
        return run(Stream.concat(Stream.of(args), Stream.of("--url", api.url() + "/"))
                .toArray(String[]::new));
    }

    Result run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Tipoff.commandLine()
                .setDefaultValueProvider(arg -> arg.paramLabel().equals("KEY") ? "test-key" : null)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.concat(Stream.of(args), Stream.of("--data", dir.toString()))
                        .toArray(String[]::new));
        return new Result(exit, out.toString(), err.toString());
    }
}
