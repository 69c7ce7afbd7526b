package dev.tipoff.notifier.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The body of a route that takes one item or many. */
public sealed interface Items {

    String LINES = "application/x-ndjson";

    record One(JsonNode json) implements Items {}

    /** Each line is parsed only when its turn comes, so a large request is never in memory as a whole tree. */
    record Many(Iterable<Line> lines) implements Items {}

    /** @param number from 1: its line, or its place in an array */
    record Line(int number, Supplier<JsonNode> json) {}

    static Items of(JsonNode json) {
        return json.isArray()
                ? new Many(() -> IntStream.range(0, json.size())
                        .mapToObj(i -> new Line(i + 1, () -> json.get(i)))
                        .iterator())
                : new One(json);
    }

    static Items ofLines(byte[] body) {
        return new Many(() -> new NdjsonLines(body));
    }
}
