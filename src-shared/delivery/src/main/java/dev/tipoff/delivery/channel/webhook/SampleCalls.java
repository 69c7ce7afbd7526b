package dev.tipoff.delivery.channel.webhook;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.WebhookUrl;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.UUID;

/** Tries an alert's webhook. The call passes by the pipeline, so nothing goes on record and no answer changes the alert. */
@Singleton
public class SampleCalls {

    public sealed interface Trial {}

    public record Made(WebhookAnswer answer) implements Trial {}

    /** A sample counts towards the service's rate like any call. */
    public record TooEarly(Instant until) implements Trial {}

    private final CallWriter writer;
    private final WebhookRates rates;
    private final WebhookClient client;

    SampleCalls(CallWriter writer, WebhookRates rates, WebhookClient client) {
        this.writer = writer;
        this.rates = rates;
        this.client = client;
    }

    public Uni<Trial> send(Alert alert, WebhookUrl url) {
        return writer.sample(alert)
                .chain(body -> rates.reserveIfFree(url, alert.options().webhookFormat())
                        .chain(later -> later.isPresent()
                                ? Uni.createFrom().<Trial>item(new TooEarly(later.get()))
                                : client.post(url, "msg_test_" + UUID.randomUUID(), body)
                                        .<Trial>map(Made::new)));
    }
}
