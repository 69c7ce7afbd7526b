package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Two percolators and two notifiers, which all start at once on an empty install. The second notifier reads in a group
 * of its own, so both get every match, as they can for a while after a rebalance.
 */
class SeveralInstancesScenarios extends ScenarioInstall {
    private static final int CONNECTIONS = 4;
    private static final Subscription SECOND_GROUP = new Subscription("rival", "immediate");

    private List<Service> percolators;
    private List<Service> notifiers;

    @BeforeAll
    void start() {
        install.set("tipoff.mail.timeout", "8s").set("tipoff.mail.connections", String.valueOf(CONNECTIONS));
        percolators = List.of(install.startPercolator(), install.startPercolator());
        notifiers = List.of(
                install.startNotifier(),
                install.startNotifier(
                        Map.of("mp.messaging.incoming.immediate.group.id", install.prefix() + SECOND_GROUP.group())));
        percolators.forEach(Service::ready);
        notifiers.forEach(Service::ready);
        kafka.awaitMembers(Subscription.NEWS, 2);
        kafka.awaitMembers(Subscription.IMMEDIATE, 1);
        kafka.awaitMembers(SECOND_GROUP, 1);
    }

    @Test
    void instancesThatStartAtOnceShareOneSchemaAndTheWork() {
        Reader reader = Reader.alone();
        Api.SavedAlert saved = new Api(notifiers.get(1).url(), api.key()).add(reader.hourly());

        publish(Reader.stories(60, reader.word()).toArray(ArticleRequest[]::new));

        assertThat(api.alert(saved.id())).isEqualTo(saved);
        assertThat(percolators).allMatch(each -> each.metric("tipoff_matches_total", "route=\"digest\"") > 0);
        assertThat(sum(percolators, "tipoff_matches_total", "route=\"digest\"")).isEqualTo(60);
        assertThat(List.of(percolators, notifiers))
                .flatMap(services -> services)
                .allSatisfy(service ->
                        assertThat(new Run(service.process()).output()).doesNotContain(" ERROR "));
    }

    @Test
    void twoNotifiersThatCompeteForTheSameMatchesSendEachOnce() {
        String word = Reader.newWord();
        List<Reader> readers = Reader.crowd(200, word);
        api.addAll(readers.stream().map(Reader::immediate).toList());
        holdForSecondSender(CONNECTIONS);

        publish(Reader.story(word));
        kafka.awaitIdle(SECOND_GROUP);
        kafka.awaitIdle();

        assertOneMailEach(readers);
        assertThat(notifiers).allMatch(each -> each.metric("tipoff_deliveries_total", "status=\"sent\"") > 0);
        assertThat(sum(notifiers, "tipoff_repeats_avoided_total")).isGreaterThanOrEqualTo(readers.size());
    }

    private static double sum(List<Service> services, String metric, String... labels) {
        return services.stream()
                .mapToDouble(service -> service.metric(metric, labels))
                .sum();
    }
}
