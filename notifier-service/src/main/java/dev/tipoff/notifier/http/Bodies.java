package dev.tipoff.notifier.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.install.InstallSettings;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a request's body up to the limit. Quarkus's own limit would refuse a larger one without saying why. */
@Singleton
public class Bodies {

    private record Limit(int bytes, String wording) {
        ProblemException refusal() {
            return new ProblemException(Problem.Kind.TOO_LARGE, wording);
        }
    }

    private static final Pattern LINES = Pattern.compile("(?i)application/(x-)?(ndjson|jsonl|jsonlines)\\b");

    private static final int FORM_BYTES = 256 * 1024;
    private static final Limit EVENTS = new Limit(4 << 20, "A provider's request may have 4 MB.");

    private final Limit whole;
    private final Limit form;

    Bodies(InstallSettings settings) {
        int most = settings.limits().requestBytes();
        this.whole = new Limit(
                most,
                String.format(
                        Locale.US,
                        "A request may have %,d bytes (%d MB, tipoff.limits.request-bytes). Send it in parts.",
                        most,
                        most >> 20));
        this.form = most < FORM_BYTES ? whole : new Limit(FORM_BYTES, "A form may have " + FORM_BYTES / 1024 + " KB.");
    }

    public Uni<JsonNode> json(HttpServerRequest request) {
        return bytes(request, whole).map(JsonInput::parse);
    }

    /** For a route that needs no body, and takes any: the fields of a JSON object, if it is one. */
    public Uni<Optional<Fields>> jsonIfAny(HttpServerRequest request) {
        return json(request)
                .map(json -> Optional.of(new Fields("The request", json)))
                .onFailure(BadInput.class)
                .recoverWithItem(Optional.empty());
    }

    /** Many items come as NDJSON or as a JSON array. Anything else is taken to be one JSON object. */
    public Uni<Items> items(HttpServerRequest request) {
        boolean lines = LINES.matcher(requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_TYPE), ""))
                .lookingAt();
        return bytes(request, whole).map(body -> lines ? Items.ofLines(body) : Items.of(JsonInput.parse(body)));
    }

    /** Anybody can send one, so it gets little room. */
    public Uni<Form> form(HttpServerRequest request) {
        return bytes(request, form).map(body -> Form.parse(new String(body, UTF_8)));
    }

    public Uni<byte[]> bytes(HttpServerRequest request) {
        return bytes(request, whole);
    }

    /** Anybody can send one too, and its signature can be checked only once it is read. */
    public Uni<byte[]> signedEvents(HttpServerRequest request) {
        return bytes(request, EVENTS);
    }

    private Uni<byte[]> bytes(HttpServerRequest request, Limit limit) {
        return Uni.createFrom().emitter(result -> {
            String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
            if (declared != null && Long.parseLong(declared) > limit.bytes()) {
                result.fail(limit.refusal());
                return;
            }
            if (request.isEnded()) {
                result.complete(new byte[0]);
                return;
            }
            Buffer body = Buffer.buffer(declared == null ? 0 : Math.min(Integer.parseInt(declared), 1 << 20));
            request.handler(chunk -> {
                        if (body.length() + chunk.length() > limit.bytes()) {
                            request.handler(null).endHandler(null);
                            result.fail(limit.refusal());
                        } else {
                            body.appendBuffer(chunk);
                        }
                    })
                    .exceptionHandler(
                            broken -> result.fail(new BadInput("The request broke off: " + broken.getMessage())))
                    .endHandler(end -> result.complete(body.getBytes()))
                    .resume();
            if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
                request.response().writeContinue();
            }
        });
    }
}
