package dev.tipoff.percolator.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.net.AddressGuard;
import dev.tipoff.core.net.FeedUrl;
import dev.tipoff.core.net.RetryAfter;
import dev.tipoff.feeds.FeedLinks;
import dev.tipoff.search.feeds.FeedSnapshot;
import io.quarkus.tls.TlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.quarkus.tls.runtime.config.TlsConfigUtils;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gets a feed unless it is unchanged, within one time-out and one size limit. No failure's message has its URL. */
@Singleton
class Fetcher {

    private static final int MOST_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Set<Integer> BUSY = Set.of(429, 503);
    private static final String ACCEPT =
            "application/atom+xml, application/rss+xml, application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5";

    private final Vertx vertx;
    private final FeedSettings settings;
    private final AddressGuard guard;
    private final Clock clock;
    private final HttpClient client;

    /** The system's resolver blocks. */
    private final WorkerExecutor lookups;

    Fetcher(Vertx vertx, TlsConfigurationRegistry tls, FeedSettings settings, AddressGuard guard, Clock clock) {
        this.guard = guard;
        this.clock = clock;
        this.lookups = vertx.createSharedWorkerExecutor("feed-dns", Math.max(1, settings.inFlight()));
        this.vertx = vertx;
        this.settings = settings;
        HttpClientOptions options = new HttpClientOptions()
                .setKeepAlive(false)
                .setForceSni(true)
                .setDecompressionSupported(true)
                .setMaxHeaderSize(64 * 1024)
                .setConnectTimeout(Math.toIntExact(settings.timeout().toMillis()));
        TlsConfiguration.from(tls, settings.tlsConfigurationName())
                .ifPresent(named -> TlsConfigUtils.configure(options, named));
        // Feeds that hang must not use up the connections to a host that has others.
        this.client =
                vertx.createHttpClient(options.setSsl(false), new PoolOptions().setHttp1MaxSize(settings.inFlight()));
    }

    Uni<Fetched> fetch(FeedSource source, FeedSnapshot memory) {
        return Uni.createFrom().completionStage(() -> {
            Promise<Fetched> result = Promise.promise();
            long timer = vertx.setTimer(
                    settings.timeout().toMillis(),
                    late -> result.tryFail(
                            "No complete answer within " + settings.timeout().toSeconds() + " s."));
            new Exchange(source, memory, result).get(source.url(), MOST_REDIRECTS);
            return result.future().onComplete(over -> vertx.cancelTimer(timer)).toCompletionStage();
        });
    }

    /** The requests of one poll. Whatever settles the result closes their connections. */
    private final class Exchange {

        private final FeedSource source;
        private final FeedSnapshot memory;
        private final Promise<Fetched> result;

        Exchange(FeedSource source, FeedSnapshot memory, Promise<Fetched> result) {
            this.source = source;
            this.memory = memory;
            this.result = result;
        }

        void get(FeedUrl url, int redirectsLeft) {
            addressed(request(url), url)
                    .compose(client::request)
                    .compose(request -> {
                        result.future().onComplete(over -> request.connection().close());
                        return request.send().map(response -> {
                            answer(url, response, redirectsLeft);
                            return response;
                        });
                    })
                    .onFailure(result::tryFail);
        }

        /** A feed of the API is fetched from the very address that was checked, so DNS cannot give another in between. */
        private Future<RequestOptions> addressed(RequestOptions request, FeedUrl url) {
            if (!source.isFromApi()) {
                return Future.succeededFuture(request);
            }
            return lookups.executeBlocking(
                            () -> guard.choose(url, List.of(InetAddress.getAllByName(url.host()))), false)
                    .map(address -> request.setServer(
                            SocketAddress.inetSocketAddress(new InetSocketAddress(address, url.port()))));
        }

        private RequestOptions request(FeedUrl url) {
            RequestOptions request = new RequestOptions()
                    .setSsl(url.isSecure())
                    .setHost(url.uri().getHost())
                    .setPort(url.port())
                    .setURI(url.target())
                    .setFollowRedirects(false)
                    .putHeader("User-Agent", "tipoff")
                    .putHeader("Accept", ACCEPT)
                    .putHeader("Accept-Encoding", "gzip");
            if (memory.etag() != null) {
                request.putHeader("If-None-Match", memory.etag());
            }
            if (memory.lastModified() != null) {
                request.putHeader("If-Modified-Since", memory.lastModified());
            }
            String login = source.url().uri().getUserInfo();
            if (login != null && url.origin().equals(source.url().origin())) {
                byte[] pair = (login.contains(":") ? login : login + ":").getBytes(UTF_8);
                request.putHeader(
                        "Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
            }
            return request;
        }

        private void answer(FeedUrl url, HttpClientResponse response, int redirectsLeft) {
            int status = response.statusCode();
            if (status == 200 || status == 203) {
                collect(response);
                return;
            }
            response.exceptionHandler(closed -> {});
            if (status == 304 && (memory.etag() != null || memory.lastModified() != null)) {
                result.tryComplete(new Fetched.Unchanged());
            } else if (!REDIRECTS.contains(status)) {
                result.tryComplete(new Fetched.Refused(
                        status,
                        BUSY.contains(status) ? RetryAfter.of(response::getHeader, clock.instant()) : Duration.ZERO));
            } else if (redirectsLeft == 0) {
                throw new BadInput("The server redirected more than " + MOST_REDIRECTS + " times.");
            } else {
                response.request().connection().close();
                get(target(url, requireNonNullElse(response.getHeader("Location"), "")), redirectsLeft - 1);
            }
        }

        /** The limit counts what comes out of gzip. */
        private void collect(HttpClientResponse response) {
            Buffer body = Buffer.buffer();
            response.exceptionHandler(result::tryFail)
                    .handler(chunk -> {
                        if ((long) body.length() + chunk.length() > settings.maxBytes()) {
                            result.tryFail(String.format(
                                    Locale.ROOT,
                                    "The feed is larger than %,d bytes, the limit in tipoff.feeds.max-bytes.",
                                    settings.maxBytes()));
                        } else {
                            body.appendBuffer(chunk);
                        }
                    })
                    .endHandler(end -> result.tryComplete(new Fetched.Content(
                            body,
                            response.getHeader("Content-Type"),
                            validator(response.getHeader("ETag")),
                            validator(response.getHeader("Last-Modified")))));
        }
    }

    /** One that could not be sent back would fail every later poll. */
    private static @Nullable String validator(@Nullable String header) {
        return header != null && header.matches("[!-~][ -~]{0,499}") ? header : null;
    }

    static FeedUrl target(FeedUrl from, String location) {
        FeedUrl url = FeedUrl.of(FeedLinks.against(from.value(), location.replace(" ", "%20")))
                .filter(found -> !location.isEmpty())
                .orElseThrow(() -> new BadInput("The server redirected to something that is no http or https URL."));
        if (from.isSecure() && !url.isSecure()) {
            throw new BadInput("The server redirected from https to http, which is not followed.");
        }
        return url;
    }
}
