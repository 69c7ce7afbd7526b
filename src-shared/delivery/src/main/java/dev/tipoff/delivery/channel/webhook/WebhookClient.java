package dev.tipoff.delivery.channel.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.net.AddressGuard;
import dev.tipoff.core.net.RetryAfter;
import dev.tipoff.delivery.channel.CallBody;
import dev.tipoff.text.OneLine;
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
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Makes one signed call. It connects to the very address that it checked, so DNS cannot give another in between. */
@Singleton
class WebhookClient {

    private static final int LOOKUPS_AT_ONCE = 16;
    private static final int BODY_CHARACTERS = 200;
    private static final int BODY_BYTES = 2048;
    private static final long BODY_MILLIS = 1000;

    private final Vertx vertx;
    private final AddressGuard guard;
    private final WebhookSigner signer;
    private final Duration timeout;
    private final HttpClient client;

    /** The system's resolver blocks, and must not do so on an event loop that mail shares. */
    private final WorkerExecutor lookups;

    WebhookClient(
            Vertx vertx,
            AddressGuard guard,
            WebhookSigner signer,
            TlsConfigurationRegistry tls,
            WebhookSettings settings) {
        this.vertx = vertx;
        this.guard = guard;
        this.signer = signer;
        this.timeout = settings.timeout();
        HttpClientOptions options = new HttpClientOptions()
                .setForceSni(true)
                .setConnectTimeout(Math.toIntExact(timeout.toMillis()))
                // Below the 5 s after which many servers close an idle connection.
                .setKeepAliveTimeout(4);
        TlsConfiguration.from(tls, settings.tlsConfigurationName())
                .ifPresent(named -> TlsConfigUtils.configure(options, named));
        // The pipeline bounds the calls of each webhook, and many webhooks may share a host.
        this.client =
                vertx.createHttpClient(options.setSsl(false), new PoolOptions().setHttp1MaxSize(settings.inFlight()));
        this.lookups = vertx.createSharedWorkerExecutor("webhook-dns", LOOKUPS_AT_ONCE);
    }

    /** Never fails, and never takes longer than the time-out. */
    Uni<WebhookAnswer> post(WebhookUrl url, String id, CallBody body) {
        return Uni.createFrom()
                .completionStage(() -> {
                    long deadline = System.nanoTime() + timeout.toNanos();
                    return lookups.executeBlocking(
                                    () -> guard.choose(url, List.of(InetAddress.getAllByName(url.host()))), false)
                            .compose(address -> client.request(request(url, address, id, body)))
                            .compose(request -> exchange(request, body.bytes(), deadline))
                            .toCompletionStage();
                })
                .ifNoItem()
                .after(timeout)
                .failWith(this::tooSlow)
                .onFailure()
                .recoverWithItem(failure -> WebhookAnswer.none(
                        OneLine.of(requireNonNullElse(failure.getMessage(), failure.toString()), 300)));
    }

    private RequestOptions request(WebhookUrl url, InetAddress address, String id, CallBody body) {
        // Receivers compare this with their own clock, so tipoff.clock.offset is left out.
        long timestamp = Instant.now().getEpochSecond();
        RequestOptions request = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(address, url.port())))
                .setSsl(url.isSecure())
                .setHost(url.uri().getHost())
                .setPort(url.port())
                .setURI(url.pathAndQuery())
                .setFollowRedirects(false)
                .putHeader("User-Agent", "tipoff")
                .putHeader("webhook-id", id)
                .putHeader("webhook-timestamp", Long.toString(timestamp))
                .putHeader("webhook-signature", signer.signatures(url, id, timestamp, body.text()));
        body.headers().forEach(request::putHeader);
        return request;
    }

    /** The connection is closed if the body has not ended in time. */
    private Future<WebhookAnswer> exchange(HttpClientRequest request, byte[] body, long deadline) {
        long millisLeft = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
        if (millisLeft <= 0) {
            request.reset();
            return Future.failedFuture(tooSlow());
        }
        long cutOff = vertx.setTimer(millisLeft, timer -> request.reset(0, tooSlow()));
        return request.send(Buffer.buffer(body))
                .onFailure(failure -> vertx.cancelTimer(cutOff))
                .compose(response -> {
                    response.exceptionHandler(failure -> {}).end().onComplete(over -> vertx.cancelTimer(cutOff));
                    return startOfBody(response, deadline)
                            .map(text -> new WebhookAnswer(
                                    response.statusCode(), text, RetryAfter.of(response::getHeader, Instant.now())));
                });
    }

    /** As much of it as has come after a moment, so that a body which stalls does not cost us the status. */
    private Future<String> startOfBody(HttpClientResponse response, long deadline) {
        Buffer start = Buffer.buffer();
        Promise<Void> enough = Promise.promise();
        long millisLeft = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
        long timer = vertx.setTimer(Math.max(1, Math.min(BODY_MILLIS, millisLeft / 2)), over -> enough.tryComplete());
        response.handler(chunk -> {
            start.appendBuffer(chunk, 0, Math.min(chunk.length(), BODY_BYTES - start.length()));
            if (start.length() == BODY_BYTES) {
                enough.tryComplete();
            }
        });
        response.end().onComplete(over -> enough.tryComplete());
        return enough.future().map(done -> {
            vertx.cancelTimer(timer);
            return OneLine.of(start.toString(UTF_8), BODY_CHARACTERS);
        });
    }

    private TimeoutException tooSlow() {
        return new TimeoutException("no answer within " + timeout.toSeconds() + " s");
    }
}
