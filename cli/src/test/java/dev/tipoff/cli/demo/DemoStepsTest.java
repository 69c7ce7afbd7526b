package dev.tipoff.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.cli.Failure;
import dev.tipoff.cli.client.ApiClient;
import dev.tipoff.cli.client.ScriptedApi;
import dev.tipoff.cli.client.ScriptedApi.Reply;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoStepsTest {
    private final StringWriter out = new StringWriter();

    @Test
    void replacesTheAlertsOfAnEarlierRunIfThereWasOne() throws IOException {
        try (ScriptedApi api =
                new ScriptedApi(request -> new Reply(request.method().equals("PUT") ? 201 : 404, "{}"))) {
            tour(api, Duration.ZERO).saveAlerts();

            assertThat(api.requests)
                    .extracting(request -> request.method() + " " + request.target())
                    .hasSize(8)
                    .startsWith("DELETE /api/alerts/demo-rates", "PUT /api/alerts/demo-rates");
            assertThat(api.requests.get(1).body()).contains("money+one@example.org");
        }
    }

    @Test
    void waitsForThisRunsDigestAndShowsOnlyWhatItLists() throws IOException {
        Iterator<String> inbox = List.of("[]", """
                [{"id":9,"to":"weather+one@example.org","subject":"Your digest","text":"Dense fog delays morning flights"}]
                """).iterator();
        try (ScriptedApi api = new ScriptedApi(request -> new Reply(200, inbox.next()))) {
            tour(api, Duration.ofMinutes(1)).showDigest();

            assertThat(api.requests.get(0).target()).isEqualTo("/api/mails?to=weather%2Bone%40example.org");
            assertThat(out.toString()).contains("Your digest", "- Dense fog").doesNotContain("Early snow");
        }
    }

    @Test
    void failsWhereTheMailsDoNotArrive() throws IOException {
        try (ScriptedApi api = new ScriptedApi(request -> new Reply(200, "[]"))) {
            assertThatThrownBy(tour(api, Duration.ZERO)::showImmediateMails)
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining("0 of 5 expected mails");
        }
    }

    private DemoSteps tour(ScriptedApi server, Duration timeLimit) {
        ApiClient api = new ApiClient(server.url(), "key");
        return new DemoSteps(new Samples("one"), api, new InboxClient(api, timeLimit), new PrintWriter(out));
    }
}
