package dev.tipoff.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.delivery.pipeline.DeliveryPipeline;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.servers.inbox.ReceivedMail;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a new reader, whose mail is to come back. */
abstract class MailedReader {
    static final String NO_SUCH_USER = "550 5.1.1 No such user";

    @Inject
    ArticleIndex articles;

    @Inject
    ArticleJson articleJson;

    @Inject
    DeliveryPipeline pipeline;

    @Inject
    Clock clock;

    final String reader = UUID.randomUUID().toString();
    final String address = "Ada-" + reader + "@example.org";

    @BeforeEach
    void subscribe() {
        ApiCalls.call(
                "PUT",
                "/api/alerts/" + reader,
                "{'subscriberId':'" + reader + "','email':'" + address + "','query':'flood'}");
    }

    /** Sends the reader an article with this id. */
    ReceivedMail mail(String articleId) {
        return send(new Match(reader, index(articleId), List.of(reader), clock.instant(), false, Destination.MAIL));
    }

    ReceivedMail send(DeliveryTask task) {
        assertThat(pipeline.deliver(task, 0).await().indefinitely()).isEqualTo(DeliveryPipeline.Result.SENT);
        List<ReceivedMail> mails = NotifierServers.inbox.mailsTo(address);
        return mails.get(mails.size() - 1);
    }

    /** Gives its whole id. */
    String index(String articleId) {
        return index(articleId, "default");
    }

    String index(String articleId, String publication) {
        String id = reader + articleId;
        byte[] json =
                ("{\"id\":\"" + id + "\",\"title\":\"Flood\",\"publication\":\"" + publication + "\"}").getBytes(UTF_8);
        ArticleState.Receipt receipt =
                new ArticleState.Receipt(new NewsRecordId(clock.instant(), 0, 0), clock.instant());
        ArticleState state = new ArticleState(
                receipt.stamp(), null, "", false, false, receipt, receipt, ArticleState.FieldHistory.NONE);
        articles.write(articleJson.read(json), state, null).await().indefinitely();
        return id;
    }

    /** Newest first. */
    List<String> history(String articleId) {
        return ApiCalls.get("/api/subscribers/" + reader + "/deliveries?articleId=" + reader + articleId)
                .json()
                .findValuesAsText("reason");
    }

    /** Empty where it is not suppressed. */
    static String suppression(String address) {
        return ApiCalls.get("/api/suppressions/" + address).at("/reason");
    }

    static String wellness() {
        return ApiCalls.get("/q/health/well").text();
    }
}
