package dev.tipoff.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.cli.Failure;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.input.BadInput;
import java.util.HashMap;
import java.util.Map;

/** Asks an install which fields of its own it has declared. */
final class DeclaredFields {
    private static final int NOT_FOUND = 404;

    private DeclaredFields() {}

    /** An older server has no such route, and no fields. */
    static SiteFields of(ApiClient api) {
        ApiClient.Answer answer = api.get("/api/fields");
        if (answer.status() == NOT_FOUND) {
            return SiteFields.NONE;
        }
        Map<String, String> types = new HashMap<>();
        for (JsonNode field : answer.items("fields")) {
            types.put(field.path("name").asText(), field.path("type").asText());
        }
        try {
            return SiteFields.of("The server's field ", types);
        } catch (BadInput e) {
            throw new Failure(e.getMessage() + " This command may be older than the server.", e);
        }
    }
}
