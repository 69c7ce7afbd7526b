package dev.tipoff.delivery.channel.webhook;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.alert.WebhookFormat;
import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.delivery.channel.SendResult;
import dev.tipoff.delivery.channel.chat.ChatFormat;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.limits.SendLimits;
import dev.tipoff.store.limits.SlidingRate;
import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the calls to a chat service within its rate, across all notifiers, and pauses them when it answers 429. Our own format has no rate. */
@Singleton
class WebhookRates {

    private static final Pattern LIMIT = Pattern.compile("([1-9]\\d{0,2}) */ *([1-9]\\d{0,3}[smh])");

    /** Added to each period, since one call takes longer than another from its place in the rate to the service. */
    private static final Duration MARGIN = Duration.ofMillis(200);

    private static final int URLS_REMEMBERED = 10_000;

    private record Key(String urlHash, WebhookFormat format) {}

    private record OfUrl(SlidingRate rate, Throttling throttling) {}

    private final Cache<Key, OfUrl> urls = Caffeine.newBuilder()
            .maximumSize(URLS_REMEMBERED)
            .executor(Runnable::run)
            .build();
    private final Map<WebhookFormat, SendLimits> limits;
    private final Cassandra cassandra;
    private final Clock clock;

    WebhookRates(WebhookSettings settings, Cassandra cassandra, Clock clock) {
        this.limits = Map.of(
                WebhookFormat.SLACK, limits("slack", settings.rates().slack()),
                WebhookFormat.TEAMS, limits("teams", settings.rates().teams()),
                WebhookFormat.NTFY, limits("ntfy", settings.rates().ntfy()));
        this.cassandra = cassandra;
        this.clock = clock;
    }

    /** Gives nothing once a call may begin, or else a time at which to ask again. */
    Uni<Optional<Instant>> reserve(WebhookUrl url, WebhookFormat format) {
        return reserve(url, format, SlidingRate::reserve);
    }

    /** The same for a call that is not made later. */
    Uni<Optional<Instant>> reserveIfFree(WebhookUrl url, WebhookFormat format) {
        return reserve(url, format, SlidingRate::reserveIfFree);
    }

    /** A chat service's 429 is about all calls to it, and says nothing against this one, which so uses up no attempt. */
    Uni<SendResult> result(WebhookUrl url, WebhookFormat format, WebhookAnswer answer) {
        SendResult result = answer.result(format);
        Optional<OfUrl> known = of(url, format);
        if (known.isEmpty() || !answer.isTooManyRequests(format)) {
            known.ifPresent(each -> each.throttling().end());
            return Uni.createFrom().item(result);
        }
        Instant now = clock.instant();
        Throttling.Delay delay = known.get().throttling().note(now, answer.retryAfter());
        return RetryPolicy.STANDARD
                .with(() -> known.get().rate().pauseUntil(now.plus(delay.pause())))
                .replaceWith(new SendResult(result.outcome(), result.detail(), delay.pause(), delay.counts() ? 0 : 1));
    }

    static SendLimits limits(String format, List<String> setting) {
        return new SendLimits(setting.stream().map(text -> limit(format, text)).toList());
    }

    private static SendLimits.Limit limit(String format, String text) {
        Matcher parts = LIMIT.matcher(text.strip());
        if (!parts.matches()) {
            throw new BadInput("tipoff.webhooks.rates." + format + " has " + Text.quote(text)
                    + ". Write each limit as up to 999 calls and a period in s, m or h, such as 4/1s,25/5m.");
        }
        return new SendLimits.Limit(
                Integer.parseInt(parts.group(1)),
                DurationConverter.parseDuration(parts.group(2)).plus(MARGIN));
    }

    private Uni<Optional<Instant>> reserve(
            WebhookUrl url, WebhookFormat format, Function<SlidingRate, Uni<Optional<Instant>>> ask) {
        return of(url, format)
                .map(known -> ask.apply(known.rate()))
                .orElseGet(() -> Uni.createFrom().item(Optional.empty()));
    }

    private Optional<OfUrl> of(WebhookUrl url, WebhookFormat format) {
        return ChatFormat.of(format)
                .map(chat -> urls.get(
                        new Key(url.hash(), format),
                        key -> new OfUrl(
                                new SlidingRate(
                                        cassandra,
                                        clock,
                                        Sha256.key("webhook", format.name(), chat.rateKey(url)),
                                        requireNonNull(limits.get(format))),
                                new Throttling())));
    }
}
