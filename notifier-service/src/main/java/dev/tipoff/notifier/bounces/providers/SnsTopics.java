package dev.tipoff.notifier.bounces.providers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.delivery.channel.mail.BounceSettings;
import dev.tipoff.delivery.channel.mail.MailSettings;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpResponseExpectation;
import io.vertx.core.http.RequestOptions;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The Amazon SNS topics of the settings. Anybody can have SNS sign a message for a topic of their own, so the topic counts
 * as much as the signature. No URL in a message is called unless it is at SNS in that topic's region.
 */
@Singleton
class SnsTopics {
    private static final String SETTING = "tipoff.mail.bounces.ses.topic-arns";
    private static final Pattern ARN = Pattern.compile("arn:(aws[a-z-]*):sns:([a-z0-9-]+):\\d{12}:[\\w-]+");
    private static final Map<String, String> ALGORITHMS = Map.of("1", "SHA1withRSA", "2", "SHA256withRSA");
    private static final List<String> SIGNED =
            List.of("Message", "MessageId", "Subject", "SubscribeURL", "Timestamp", "Token", "TopicArn", "Type");
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** By topic. */
    private final Map<String, String> origins = new HashMap<>();

    private final HttpClient client;
    private final Cache<String, PublicKey> keys = Caffeine.newBuilder()
            .maximumSize(32)
            .expireAfterWrite(Duration.ofDays(1))
            .build();

    SnsTopics(MailSettings mail, Vertx vertx) {
        BounceSettings.Ses settings = mail.bounces().ses();
        for (String arn : settings.topicArns().orElse(List.of())) {
            String usual = origin(arn.strip());
            origins.put(
                    arn.strip(),
                    settings.snsEndpoint()
                            .map(own -> own.getScheme() + "://" + own.getRawAuthority())
                            .orElse(usual));
        }
        this.client = vertx.createHttpClient();
    }

    static String origin(String arn) {
        Matcher parts = ARN.matcher(arn);
        if (!parts.matches()) {
            throw new BadInput(SETTING + " has " + Text.quote(arn)
                    + ". Give a topic's ARN, such as arn:aws:sns:eu-west-1:123456789012:bounces.");
        }
        return "https://sns." + parts.group(2) + ".amazonaws.com"
                + (parts.group(1).equals("aws-cn") ? ".cn" : "");
    }

    boolean isEmpty() {
        return origins.isEmpty();
    }

    Uni<Void> verify(JsonNode message) {
        String algorithm = ALGORITHMS.get(message.path("SignatureVersion").asText(""));
        if (algorithm == null) {
            throw MailProvider.refusal("The message has no SignatureVersion 1 or 2. Leave raw message delivery off.");
        }
        byte[] signed = SIGNED.stream()
                .filter(message::hasNonNull)
                .map(name -> name + "\n" + message.path(name).asText() + "\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        return key(url(message, "SigningCertURL", "/[\\w-]+\\.pem"))
                .invoke(key -> {
                    if (!Signatures.holds(
                            algorithm, key, message.path("Signature").asText(""), signed)) {
                        throw MailProvider.refusal("The message's signature does not hold.");
                    }
                })
                .replaceWithVoid();
    }

    /** For a verified {@code SubscriptionConfirmation}. */
    Uni<Void> confirm(JsonNode message) {
        return get(url(message, "SubscribeURL", "/\\?\\S+")).replaceWithVoid();
    }

    private String url(JsonNode message, String field, String path) {
        String origin = origins.get(message.path("TopicArn").asText(""));
        if (origin == null) {
            throw MailProvider.refusal("The topic is not one of " + SETTING + ".");
        }
        String url = message.path(field).asText("");
        if (!url.matches(Pattern.quote(origin) + path)) {
            throw MailProvider.refusal(field + " is not one of " + origin + ".");
        }
        return url;
    }

    private Uni<PublicKey> key(String url) {
        return Optional.ofNullable(keys.getIfPresent(url))
                .map(known -> Uni.createFrom().item(known))
                .orElseGet(() -> get(url).map(SnsTopics::keyIn).invoke(key -> keys.put(url, key)));
    }

    private static PublicKey keyIn(Buffer certificate) {
        try {
            return CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(certificate.getBytes()))
                    .getPublicKey();
        } catch (CertificateException e) {
            throw MailProvider.refusal("There is no certificate at SigningCertURL.");
        }
    }

    /** Any failure is an outage, so that SNS sends the message again. */
    private Uni<Buffer> get(String url) {
        RequestOptions options = new RequestOptions()
                .setAbsoluteURI(url)
                .setFollowRedirects(false)
                .setTimeout(TIMEOUT.toMillis());
        return Uni.createFrom()
                .completionStage(() -> client.request(options)
                        .compose(request -> request.send()
                                .expecting(HttpResponseExpectation.SC_OK)
                                .compose(response -> response.body()))
                        .toCompletionStage())
                .ifNoItem()
                .after(TIMEOUT)
                .fail()
                .onFailure()
                .transform(failure -> Outage.of("Amazon SNS at " + options.getHost(), failure.toString()));
    }
}
