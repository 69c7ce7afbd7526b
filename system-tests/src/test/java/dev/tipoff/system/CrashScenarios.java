package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.install.Service;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each service is killed in mid-stream, and started again. */
class CrashScenarios extends ScenarioInstall {
    private static final int IN_FLIGHT = 32;

    private Service percolator;
    private Service notifier;

    @BeforeAll
    void start() {
        install.set("tipoff.mail.timeout", "8s")
                .set("tipoff.immediate.in-flight", String.valueOf(IN_FLIGHT))
                .set("kafka.session.timeout.ms", "6000");
        percolator = install.startPercolator();
        notifier = install.startNotifier();
        Service.awaitReady(percolator, notifier);
    }

    @Test
    void aKilledNotifierLosesNothingAndRepeatsOnlyMailsInFlight() {
        String word = Reader.newWord();
        List<Reader> readers = Reader.crowd(300, word);
        api.addAll(readers.stream().map(Reader::immediate).toList());
        crashAt(150, notifier::kill);

        api.publish(Reader.story(word));
        eventually().until(() -> !notifier.process().isAlive());
        assertThat(mailsTo(readers)).hasSizeLessThan(readers.size());
        notifier.restart().ready();
        kafka.awaitIdle();

        assertOnlyMailsInFlightRepeated(readers, IN_FLIGHT);
    }

    @Test
    void aKilledPercolatorLosesNothingAndRepeatsNothing() {
        List<Reader> readers = Stream.generate(Reader::alone).limit(100).toList();
        api.addAll(readers.stream().map(Reader::immediate).toList());
        List<ArticleRequest> articles = readers.stream()
                .flatMap(reader -> Reader.stories(5, reader.word()).stream())
                .toList();
        long before = kafka.size("immediate");

        kafka.produceAll("news", articles, ArticleRequest::id);
        eventually().until(() -> kafka.size("immediate") >= before + 50);
        percolator.kill();
        assertThat(kafka.size("immediate") - before)
                .as("matches before the crash")
                .isLessThan(articles.size());
        percolator.restart().ready();
        kafka.awaitIdle();

        assertThat(mailsTo(readers))
                .map(ReceivedMail::subject)
                .containsExactlyInAnyOrderElementsOf(
                        articles.stream().map(ArticleRequest::title).toList());
    }
}
