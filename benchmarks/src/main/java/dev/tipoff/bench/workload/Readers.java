package dev.tipoff.bench.workload;

import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Service;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Numbered subscribers and their alerts. */
public final class Readers {
    private static final int BATCH = 2500;

    /** An import waits for one server after another, so it takes several at once to keep them busy. */
    private static final int IMPORTS_AT_ONCE = 4;

    private static final String CONSUMERS = "tipoff.consumers.enabled";
    private static final String PREFIX = "reader-";
    private static final String DOMAIN = "@example.org";

    private Readers() {}

    /** Gives reader {@code n} an alert with query {@code n}. The notifier is the install's first, and is left stopped. */
    public static Service subscribe(Install install, List<String> queries, String frequency) {
        return subscribe(install, Map.of(), queries, frequency);
    }

    /** The same, for queries that use these named lists. */
    public static Service subscribe(
            Install install, Map<String, List<String>> lists, List<String> queries, String frequency) {
        Service notifier = serveOnly(install, install::startNotifier);
        lists.forEach((name, entries) -> install.api().call("PUT", "/lists/" + name, Map.of("entries", entries)));
        load(install.api(), queries, 0, queries.size(), 1, frequency);
        notifier.stop();
        return notifier;
    }

    /** Starts a notifier that answers the API and sends nothing. */
    public static Service serveOnly(Install install, Supplier<Service> start) {
        install.set(CONSUMERS, "false");
        Service notifier = start.get().ready();
        install.unset(CONSUMERS);
        return notifier;
    }

    /** Gives query {@code n} of a range to reader {@code n / alertsEach}, and says how many seconds that took. */
    public static double load(Api api, List<String> queries, int from, int to, int alertsEach, String frequency) {
        StepProgress progress = new StepProgress("loading alerts through the API", to - from);
        ExecutorService importers = Executors.newFixedThreadPool(IMPORTS_AT_ONCE);
        try {
            List<CompletableFuture<Void>> imports = IntStream.iterate(from, first -> first < to, first -> first + BATCH)
                    .mapToObj(first -> CompletableFuture.runAsync(
                            () -> api.addAll(IntStream.range(first, Math.min(first + BATCH, to))
                                    .mapToObj(n -> alert(n / alertsEach, queries.get(n), frequency))
                                    .toList()),
                            importers))
                    .toList();
            for (int i = 0; i < imports.size(); i++) {
                progress.reached((long) i * BATCH);
                imports.get(i).join();
            }
        } finally {
            importers.shutdownNow();
        }
        return progress.finish();
    }

    public static AlertRequest alert(int reader, String query, String frequency) {
        return new AlertRequest(null, PREFIX + reader, address(reader), query, frequency);
    }

    public static String id(int reader) {
        return PREFIX + reader;
    }

    public static String address(int reader) {
        return PREFIX + reader + DOMAIN;
    }

    public static int numberOf(String idOrAddress) {
        return Integer.parseInt(idOrAddress.replace(PREFIX, "").replace(DOMAIN, ""));
    }
}
