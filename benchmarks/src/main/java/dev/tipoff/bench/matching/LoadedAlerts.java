package dev.tipoff.bench.matching;

import dev.tipoff.bench.workload.AlertSet;
import dev.tipoff.bench.workload.ArticleNumbers;
import dev.tipoff.bench.workload.Readers;
import dev.tipoff.bench.workload.SearchSpec;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Service;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

/** The same searches as an install's alerts and in the baselines, each of which is loaded when first asked for. */
public final class LoadedAlerts implements AutoCloseable {
    private final Install install;
    private final SearchClient cluster;
    private final AlertSet alerts;
    private final Service notifier;
    private final ArticleNumbers articleNumbers = new ArticleNumbers();
    private final Map<Baseline.Kind, Baseline> baselines = new EnumMap<>(Baseline.Kind.class);

    public LoadedAlerts(Install install, SearchClient cluster, AlertSet alerts, String frequency) {
        this.install = install;
        this.cluster = cluster;
        this.alerts = alerts;
        alerts.fields().forEach((name, type) -> install.set("tipoff.fields." + name, type));
        this.notifier = Readers.subscribe(
                install,
                alerts.lists(),
                alerts.searches().stream().map(SearchSpec::typed).toList(),
                frequency);
        settle();
    }

    public Install install() {
        return install;
    }

    public SearchClient cluster() {
        return cluster;
    }

    /** Whoever starts it leaves it stopped again. */
    public Service notifier() {
        return notifier;
    }

    public ArticleNumbers newsroom() {
        return articleNumbers;
    }

    public int size() {
        return alerts.searches().size();
    }

    public Baseline baseline(Baseline.Kind kind) {
        return baselines.computeIfAbsent(kind, this::load);
    }

    /** The quickest baseline, for a benchmark that only needs to know what matches. */
    public Baseline judge() {
        return baseline(Baseline.Kind.THREE_PASS);
    }

    String alertIndex() {
        return install.prefix() + "tipoff-alerts";
    }

    void settle() {
        cluster.settle(install.prefix() + "*");
    }

    @Override
    public void close() throws IOException {
        for (Baseline baseline : baselines.values()) {
            if (baseline instanceof LuceneMonitor monitor) {
                monitor.close();
            }
        }
    }

    private Baseline load(Baseline.Kind kind) {
        if (kind == Baseline.Kind.EVALUATION) {
            return new PlainEvaluation(alerts);
        }
        if (kind == Baseline.Kind.PLAIN_LOOP) {
            // Under the install's prefix, so it is deleted with the install.
            PlainLoop loop = new PlainLoop(cluster, install.prefix() + "plain-loop");
            loop.load(alerts.searches());
            settle();
            return loop;
        }
        LuceneMonitor monitor = kind == Baseline.Kind.MONITOR ? LuceneMonitor.standard() : LuceneMonitor.threePass();
        monitor.add(alerts.searches());
        return monitor;
    }
}
