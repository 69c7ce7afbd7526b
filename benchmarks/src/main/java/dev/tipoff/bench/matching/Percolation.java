package dev.tipoff.bench.matching;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.bench.measure.Timing;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.Readers;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.ResourceUse;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A running percolator service, fed through {@code news}. */
public final class Percolation implements AutoCloseable {

    private final Install install;
    private final Service service;
    private long handled;

    public Percolation(Install install) {
        this.install = install;
        this.service = install.startPercolator().ready();
        install.kafka().awaitMembers(Subscription.NEWS, 1);
        StepProgress.say(
                "the percolator service is ready, pid %d", service.process().pid());
    }

    public Service service() {
        return service;
    }

    /** Gives the seconds from the first write to {@code news} until Kafka has acknowledged every match. */
    public double feed(String step, List<NumberedArticle> articles) {
        return await(
                step,
                articles.size(),
                () -> install.kafka()
                        .produceAll(
                                "news",
                                articles.stream()
                                        .<JsonNode>map(NumberedArticle::json)
                                        .toList(),
                                json -> json.path("id").asText()));
    }

    /** As {@link #feed}. Elasticsearch's CPU time runs on until the articles can be searched. */
    Timing time(String step, List<NumberedArticle> articles, SearchClient cluster) {
        long clusterCpu = cluster.cpuMillis();
        Duration ownCpu = ResourceUse.of(service).cpu();
        double seconds = feed(step, articles);
        ownCpu = ResourceUse.of(service).cpu().minus(ownCpu);
        cluster.refresh(install.prefix() + "*");
        return new Timing(
                articles.size(), seconds, (double) (cluster.cpuMillis() - clusterCpu), (double) ownCpu.toMillis());
    }

    /** Times articles that are published in any way. The service counts one when Kafka has all of its matches. */
    public double await(String step, int articles, Runnable publish) {
        StepProgress progress = new StepProgress(step, articles);
        publish.run();
        double seconds = progress.await(() -> (long) service.metric("tipoff_articles_total") - handled);
        handled += articles;
        return seconds;
    }

    /** Their matches on {@code immediate} and its bulk topic, with any repeats. */
    List<Hit> matchesOf(List<NumberedArticle> articles) {
        List<Hit> hits = new ArrayList<>();
        for (Subscription queue : List.of(Subscription.IMMEDIATE, Subscription.BULK)) {
            if (install.kafka().topics().contains(queue.topic())) {
                install.kafka().read(queue.topic(), record -> {
                    JsonNode json = Json.read(record.value(), JsonNode.class);
                    json.findValuesAsText("subscriberId")
                            .forEach(reader ->
                                    hits.add(new Hit(json.path("articleId").asInt(), Readers.numberOf(reader))));
                });
            }
        }
        return Hit.of(articles, hits);
    }

    @Override
    public void close() {
        service.stop();
    }
}
