package dev.tipoff.notifier.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.input.BadInput;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The fields of a submitted form, or of a query string. */
public final class Form {

    public static final Form EMPTY = new Form(Map.of());

    /** Room for a check box for each of a reader's alerts. */
    private static final int MOST_FIELDS = 2000;

    private final Map<String, List<String>> fields;

    private Form(Map<String, List<String>> fields) {
        this.fields = fields;
    }

    public static Form ofQuery(HttpServerRequest request) {
        return parse(Objects.requireNonNullElse(request.query(), ""));
    }

    static Form parse(String encoded) {
        try {
            return new Form(new QueryStringDecoder(encoded, UTF_8, false, MOST_FIELDS, true).parameters());
        } catch (IllegalArgumentException e) {
            throw new BadInput("The form is not URL-encoded.");
        }
    }

    /** Empty where it is absent. */
    public String get(String name) {
        return all(name).stream().findFirst().orElse("");
    }

    public List<String> all(String name) {
        return fields.getOrDefault(name, List.of());
    }
}
