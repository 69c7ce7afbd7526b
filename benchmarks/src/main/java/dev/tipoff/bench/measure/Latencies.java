package dev.tipoff.bench.measure;

import static dev.tipoff.system.client.Texts.text;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Measured times, which may be added from several threads. */
public final class Latencies {

    private final Queue<Long> nanos = new ConcurrentLinkedQueue<>();

    public void endNow(long began) {
        nanos.add(System.nanoTime() - began);
    }

    public void add(Duration time) {
        nanos.add(time.toNanos());
    }

    public int size() {
        return nanos.size();
    }

    /** The time that this share of the samples is within. */
    public double millis(double share) {
        List<Long> sorted = nanos.stream().sorted().toList();
        return sorted.get((int) Math.ceil(share * sorted.size()) - 1) / 1e6;
    }

    public <T> T time(Supplier<T> work) {
        long began = System.nanoTime();
        T result = work.get();
        endNow(began);
        return result;
    }

    /** The label, the number of samples, and the median and 99th percentile in milliseconds. */
    public List<String> row(String label) {
        return List.of(label, text("%,d", size()), text("%,.2f", millis(0.5)), text("%,.2f", millis(0.99)));
    }

    public static List<String> header(String label) {
        return List.of(label, "samples", "median, ms", "99th, ms");
    }
}
