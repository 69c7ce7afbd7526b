package dev.tipoff.notifier;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import dev.tipoff.core.input.JsonInput;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the generated description to docs/api.md, and to what the routes really take and give. */
@QuarkusTest
class ApiDescriptionTest {
    private static final Pattern DOCUMENTED = Pattern.compile("(?m)^\\| ((?:`[A-Z]+`, )*`[A-Z]+) (/api[^`?]*)");

    private JsonNode description;

    @BeforeEach
    void load() {
        description = ApiCalls.get("/q/openapi?format=json").json();
    }

    @Test
    void everyDocumentedRouteIsDescribedAndNoPageIs() throws IOException {
        assertThat(DOCUMENTED.matcher(docs()).results())
                .hasSizeGreaterThan(20)
                .allSatisfy(row -> assertThat(
                                description.path("paths").path(row.group(2)).fieldNames())
                        .toIterable()
                        .as(row.group())
                        .contains(row.group(1)
                                .replace("`", "")
                                .toLowerCase(Locale.ROOT)
                                .split(", ")));
        assertThat(description.path("paths").fieldNames())
                .toIterable()
                .allMatch(path -> path.matches("/(api|badge|feed)/.*"));
    }

    @ParameterizedTest
    @CsvSource({"Articles, Article", "Alerts, AlertFields"})
    void everyDocumentedFieldIsDescribed(String section, String schema) throws IOException {
        String table = docs().split("\n## " + section + "\n", 2)[1].split("\n## ", 2)[0];
        List<String> fields = Pattern.compile("(?m)^\\|[^|]*")
                .matcher(table)
                .results()
                .flatMap(cell -> Pattern.compile("`(\\w+)`")
                        .matcher(cell.group())
                        .results()
                        .map(name -> name.group(1)))
                .toList();

        assertThat(description
                        .at("/components/schemas/" + schema + "/properties")
                        .fieldNames())
                .toIterable()
                .containsAll(fields)
                .hasSizeLessThanOrEqualTo(fields.size() + 1);
    }

    @Test
    void eachShapeOfRequestFitsTheDescriptionAndSoDoesItsAnswer() throws IOException {
        for (String line : Files.readAllLines(Path.of("src/test/resources/api-requests.txt"))) {
            if (!line.startsWith("#")) {
                String[] parts = line.split(" ", 3);
                check(parts[0], URI.create(parts[1]), parts.length == 3 ? parts[2] : "");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /api/alerts       | {"email": "a@example.org"}
            /api/alerts       | {"query": "a", "frequency": "yearly"}
            /api/seen         | [{"subscriberId": "a"}]
            /api/suppressions | {"email": "a@example.org", "reason": "other"}
            """)
    void whatARouteRefusesDoesNotFit(String path, String body) {
        assertThat(faults(operation("POST", path).at("/requestBody/content/application~1json/schema"), body))
                .isNotEmpty();
    }

    private void check(String method, URI uri, String body) {
        String request = method + " " + uri + " " + body;
        JsonNode operation = operation(method, uri.getPath());
        assertThat(operation.has("requestBody")).as(request).isEqualTo(!body.isEmpty());
        if (!body.isEmpty()) {
            assertThat(faults(operation.at("/requestBody/content/application~1json/schema"), body))
                    .as(request)
                    .isEmpty();
        }
        if (uri.getQuery() != null) {
            assertThat(operation.path("parameters").findValuesAsText("name"))
                    .as(request)
                    .contains(uri.getQuery().split("=[^&]*&?"));
        }

        ApiCalls.Answer answer = ApiCalls.raw(method, uri.toString(), "application/json", body);

        JsonNode response = operation.at("/responses/" + answer.status());
        assertThat(response.isObject())
                .as("%s gave %d: %s", request, answer.status(), answer.text())
                .isTrue();
        if (!answer.text().isEmpty()) {
            assertThat(faults(response.at("/content/application~1json/schema"), answer.text()))
                    .as("%s gave %s", request, answer.text())
                    .isEmpty();
        }
    }

    private JsonNode operation(String method, String path) {
        return description
                .path("paths")
                .propertyStream()
                .filter(route -> path.matches(route.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .map(route -> route.getValue().required(method.toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow();
    }

    private Set<ValidationMessage> faults(JsonNode schema, String json) {
        ObjectNode whole = schema.deepCopy();
        whole.set("components", description.path("components"));
        return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                .getSchema(whole)
                .validate(JsonInput.parse(json));
    }

    private static String docs() throws IOException {
        return Files.readString(Path.of("../docs/api.md"));
    }
}
