package dev.tipoff.cli.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.cli.Failure;
import dev.tipoff.cli.client.ScriptedApi.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class ApiClientTest {
    @Test
    void triesAgainWhileTheServerIsAway() throws IOException {
        Iterator<Reply> replies = List.of(new Reply(503, "{}"), ScriptedApi.HANG_UP, new Reply(202, "{\"accepted\":1}"))
                .iterator();
        try (ScriptedApi api = new ScriptedApi(request -> replies.next())) {
            assertThat(post(api).status()).isEqualTo(202);
            assertThat(api.requests).extracting(ScriptedApi.Request::body).containsExactly("x", "x", "x");
        }
    }

    @Test
    void givesUpInTheEndAndSaysWhy() throws IOException {
        try (ScriptedApi api = new ScriptedApi(request -> new Reply(503, "{\"detail\":\"Kafka is away.\"}"))) {
            assertThatThrownBy(() -> post(api).orFail())
                    .isInstanceOf(Failure.class)
                    .hasMessage("Kafka is away.");
        }
        try (ScriptedApi api = new ScriptedApi(request -> ScriptedApi.HANG_UP)) {
            assertThatThrownBy(() -> post(api)).hasMessageContaining("Cannot reach " + api.url());
        }
    }

    @Test
    void doesNotRepeatWhatWasRefused() throws IOException {
        try (ScriptedApi api = new ScriptedApi(request -> new Reply(404, "<html>"))) {
            assertThatThrownBy(() -> post(api).orFail()).hasMessageContaining("HTTP 404");
            assertThat(api.requests).hasSize(1);
        }
    }

    private static ApiClient.Answer post(ScriptedApi api) {
        return new ApiClient(api.url(), "key", Duration.ZERO).postLines("/api/articles", new byte[] {'x'});
    }
}
