package dev.tipoff.notifier;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.store.suppressions.Suppressions;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class SuppressionsApiTest {
    @Inject
    Suppressions suppressions;

    @Test
    void theListHasTheRelaysWordsAndTheAddressUntilItsSubscriberIsErased() {
        String reader = UUID.randomUUID().toString();
        EmailAddress address = EmailAddress.parse(reader + "@example.org");
        ApiCalls.post(
                "/api/alerts", "{'subscriberId':'" + reader + "','email':'" + address.value() + "','query':'a1'}");
        suppressions.addBounce(address, "550 No such user").await().indefinitely();
        ApiCalls.Answer alone = ApiCalls.get("/api/suppressions/" + address.value());
        String since = "since=" + alone.at("/at");

        assertThat(alone.at("/reply")).isEqualTo("550 No such user");
        assertThat(listed(since))
                .singleElement()
                .satisfies(item -> assertThat(item)
                        .map(JsonNode::asText)
                        .containsExactly(
                                address.hash(), address.value(), "bounce", alone.at("/at"), "550 No such user"));

        ApiCalls.call("DELETE", "/api/subscribers/" + reader, "");
        assertThat(listed(since).toString()).contains(address.hash()).doesNotContain(reader);

        suppress(address.value(), "complaint");
        assertThat(listed(since).get(0).get("reply").isNull()).isTrue();
    }

    @Test
    void theBouncesOfASpanAreLiftedAndNothingElse() {
        String earlier = suppress(newAddress(), "bounce");
        Instant since = timeOf(earlier).plusMillis(1);
        String complained = suppress(newAddress(), "complaint");
        suppress(complained, "bounce");
        ApiCalls.lines(
                "/api/suppressions",
                IntStream.range(0, 1100)
                        .mapToObj(i -> "{'email':'" + newAddress() + "','reason':'bounce'}")
                        .toArray(String[]::new));
        String later = suppress(newAddress(), "bounce");
        String span = "reason=bounce&since=" + since + "&until=" + timeOf(later);

        assertThat(listed(span + "&limit=300")).hasSize(1100).doesNotHaveDuplicates();
        assertThat(ApiCalls.call("DELETE", "/api/suppressions?" + span, "").at("/lifted"))
                .isEqualTo("1100");

        assertThat(listed(span)).isEmpty();
        assertThat(List.of(earlier, complained, later))
                .map(address -> ApiCalls.get("/api/suppressions/" + address).at("/reason"))
                .containsExactly("bounce", "complaint", "bounce");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DELETE | /                                                | Say which
            DELETE | ?since=2026-01-05                                | Say which
            DELETE | ?reason=all                                      | reason must be
            DELETE | ?reason=bounce&since=                            | Give since one value
            DELETE | ?reason=bounce&reason=complaint                  | Give reason one value
            DELETE | ?reason=bounce&from=2026-01-05                   | is not a filter
            DELETE | ?reason=bounce&since=yesterday                   | is not a date
            DELETE | ?reason=bounce&since=2026-01-06&until=2026-01-05 | before until
            GET    | ?after=eA                                        | after must be
            """)
    void aSelectionThatMayBeASlipIsRefused(String method, String query, String message) {
        ApiCalls.Answer answer = ApiCalls.call(method, "/api/suppressions" + query, "");

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).contains(message);
    }

    private static List<JsonNode> listed(String query) {
        List<JsonNode> items = new ArrayList<>();
        String after = "";
        do {
            JsonNode page = ApiCalls.get("/api/suppressions?" + query + "&after=" + after)
                    .json();
            page.required("items").forEach(items::add);
            after = page.path("next").textValue();
        } while (after != null);
        return items;
    }

    private static String suppress(String address, String reason) {
        ApiCalls.post("/api/suppressions", "{'email':'" + address + "','reason':'" + reason + "'}");
        return address;
    }

    private static Instant timeOf(String address) {
        return Instant.parse(ApiCalls.get("/api/suppressions/" + address).at("/at"));
    }

    private static String newAddress() {
        return UUID.randomUUID() + "@example.org";
    }
}
