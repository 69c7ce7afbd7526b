package dev.tipoff.system.operations;

import static dev.tipoff.system.operations.OperatorClient.about;
import static dev.tipoff.system.operations.OperatorClient.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.servers.process.Loopback;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HoldAndShutdownScenarios {
    private final Inbox inbox = Inbox.start();
    private final Install install = new Install("hold", ServerAddresses.forTests(), inbox.port())
            .clockAt(Instant.now().truncatedTo(ChronoUnit.HOURS))
            .set("tipoff.retry.attempts", "1")
            .set("tipoff.mail.connections", "4");
    private final OperatorClient operator = new OperatorClient(install);
    private final Api api = install.api();
    private final Service percolator = install.startPercolator();
    private final Service notifier = install.startNotifier();

    @BeforeEach
    void ready() {
        Service.awaitReady(percolator, notifier);
        inbox.onData(mail -> Reply.accept());
    }

    @AfterAll
    void close() {
        install.close();
        inbox.close();
    }

    @Test
    void aHoldOutlivesARestartLosesNothingAndSendsOnlyWhatIsStillWanted() {
        Api.SavedAlert stays = api.add(AlertRequest.immediate("stays@example.org", "glacier"));
        Api.SavedAlert leaves = api.add(AlertRequest.immediate("leaves@example.org", "glacier"));
        assertThat(operator.tipoff("hold", "--reason", "wrong feed")).contains("on hold", "wrong feed");
        soon().until(() -> notifier.metric("tipoff_delivery_held") == 1);

        api.publishAll(List.of(about("glacier", "kept"), about("glacier", "withdrawn")));
        String immediate = "topic=\"" + install.prefix() + "immediate\"";
        soon().until(() -> notifier.metric("tipoff_lag", immediate, "tipoff-notifier-immediate") == 4);
        notifier.stop();
        assertThat(OperatorClient.log(notifier)).containsPattern("stopped in \\d\\.\\d+s");
        notifier.restart().ready();
        install.kafka().awaitMembers(Subscription.IMMEDIATE, 1);
        assertThat(operator.call("GET", "/hold").path("reason").asText()).isEqualTo("wrong feed");

        api.change(leaves.id(), "status", "unsubscribed");
        api.retract("withdrawn");
        install.kafka().awaitIdle(Subscription.NEWS);
        assertThat(api.deliveries(stays.subscriberId())).isEmpty();
        assertThat(inbox.mailsTo("stays@example.org")).isEmpty();

        assertThat(operator.tipoff("resume")).contains("Delivery is running");
        install.kafka().awaitIdle();
        assertThat(inbox.mailsTo("stays@example.org"))
                .singleElement()
                .satisfies(mail -> assertThat(mail.subject()).contains("kept"));
        assertThat(inbox.mailsTo("leaves@example.org")).isEmpty();
        assertThat(api.deliveries(stays.subscriberId()))
                .extracting(Api.Delivery::reason)
                .containsExactlyInAnyOrder("sent", "retracted");
        assertThat(install.kafka().size("delivery-dead-letter")).isZero();
    }

    @Test
    void aHoldStopsADrainInMidStreamAndTheNextDrainSendsTheRestOnce() {
        List<String> readers = readers("digest", 60);
        api.addAll(readers.stream()
                .map(reader -> AlertRequest.hourly(reader, "harbour"))
                .toList());
        api.publish(about("harbour", "h1"));
        String window = operator.window("hourly");
        install.kafka().awaitIdle(Subscription.NEWS);

        AtomicBoolean first = new AtomicBoolean(true);
        inbox.onData(mail -> {
            if (first.getAndSet(false)) {
                operator.call("PUT", "/hold?reason=typo");
            }
            return slowly(Duration.ofMillis(400));
        });
        Run.Result held = operator.drain(window, Map.of()).finish();
        assertThat(held.exitCode()).as(held.output()).isEqualTo(1);
        assertThat(held.output()).contains("Delivery is on hold", "typo");
        assertThat(recipients("digest")).isNotEmpty().hasSizeLessThan(readers.size());

        operator.call("DELETE", "/hold");
        inbox.onData(mail -> Reply.accept());
        Run.Result rest = operator.drain(window, Map.of()).finish();
        assertThat(rest.exitCode()).as(rest.output()).isZero();
        assertThat(rest.output()).contains("Left to be retried: 0.");
        assertThat(recipients("digest")).containsExactlyInAnyOrderElementsOf(readers);
    }

    @Test
    void aNotifierThatIsStoppedInMidStreamCommitsWhatItSentAndRepeatsNothing() {
        List<String> readers = readers("stream", 300);
        api.addAll(readers.stream()
                .map(reader -> AlertRequest.immediate(reader, "volcano"))
                .toList());
        inbox.onData(mail -> slowly(Duration.ofMillis(100)));
        api.publish(about("volcano", "v1"));
        install.kafka().awaitIdle(Subscription.NEWS);
        soon().until(() -> recipients("stream").size() >= 20);

        notifier.stop();
        int sent = recipients("stream").size();
        assertThat(sent).isLessThan(readers.size());
        assertThat(install.kafka().matchesWaiting(Subscription.IMMEDIATE)
                        + install.kafka().matchesWaiting(Subscription.BULK))
                .isEqualTo(readers.size() - sent);

        inbox.onData(mail -> Reply.accept());
        notifier.restart().ready();
        install.kafka().awaitIdle();
        assertThat(recipients("stream")).containsExactlyInAnyOrderElementsOf(readers);
        assertThat(notifier.metric("tipoff_repeats_avoided_total")).isZero();
    }

    @Test
    void aDrainThatIsStoppedInMidStreamRecordsWhatItSentAndRepeatsNothing() {
        List<String> readers = readers("stopped", 60);
        api.addAll(readers.stream()
                .map(reader -> AlertRequest.hourly(reader, "lagoon"))
                .toList());
        api.publish(about("lagoon", "l1"));
        String window = operator.window("hourly");
        install.kafka().awaitIdle(Subscription.NEWS);
        inbox.onData(mail -> slowly(Duration.ofMillis(400)));

        Run stopped = operator.drain(window, Map.of("tipoff.drain.in-flight", "8"));
        soon().until(() -> !recipients("stopped").isEmpty());
        stopped.process().stop();
        assertThat(recipients("stopped")).hasSizeLessThan(readers.size());

        inbox.onData(mail -> Reply.accept());
        Run.Result rest = operator.drain(window, Map.of()).finish();
        assertThat(rest.exitCode()).as(rest.output()).isZero();
        assertThat(rest.output()).contains("Left to be retried: 0.");
        assertThat(recipients("stopped")).containsExactlyInAnyOrderElementsOf(readers);
    }

    @Test
    void aRequestInFlightAtTheSignalIsAnswered() throws IOException {
        byte[] body = Json.write(about("comet", "late")).getBytes(UTF_8);
        try (Socket socket = new Socket()) {
            socket.connect(Loopback.socket(URI.create(notifier.url()).getPort()));
            socket.setSoTimeout(60_000);
            OutputStream out = socket.getOutputStream();
            out.write(("POST /api/articles HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + api.key()
                            + "\r\nConnection: close\r\nExpect: 100-continue\r\nContent-Length: " + body.length
                            + "\r\n\r\n")
                    .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 100");

            ProcessHandle.of(notifier.process().pid()).orElseThrow().destroy();
            soon().until(() -> OperatorClient.log(notifier).contains("Waiting for HTTP requests"));
            out.write(body);
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("HTTP/1.1 202");
        } finally {
            notifier.restart();
        }
        assertThat(install.kafka().read("news")).extracting(ConsumerRecord::key).contains("late");
    }

    private static List<String> readers(String name, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> name + i + "@example.org")
                .toList();
    }

    private List<String> recipients(String name) {
        return inbox.mails().stream()
                .map(ReceivedMail::recipient)
                .filter(address -> address.startsWith(name))
                .toList();
    }

    /** A slow relay, so that there is always mail in flight. */
    private static Reply slowly(Duration latency) {
        LockSupport.parkNanos(latency.toNanos());
        return Reply.accept();
    }
}
