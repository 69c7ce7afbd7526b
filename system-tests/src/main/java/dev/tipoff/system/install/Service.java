package dev.tipoff.system.install;

import dev.tipoff.servers.process.Loopback;
import dev.tipoff.servers.process.RunningProcess;
import dev.tipoff.system.client.Http;
import java.util.Arrays;
import java.util.function.Supplier;

/** One instance of the percolator or the notifier. It keeps its port over restarts. */
public final class Service {
    private final int port;
    private final Supplier<RunningProcess> launch;
    private RunningProcess process;

    Service(int port, Supplier<RunningProcess> launch) {
        this.port = port;
        this.launch = launch;
        this.process = launch.get();
    }

    public static void awaitReady(Service... services) {
        Arrays.stream(services).forEach(service -> service.process.awaitReady());
    }

    public Service ready() {
        awaitReady(this);
        return this;
    }

    public String url() {
        return "http://" + Loopback.address(port);
    }

    public RunningProcess process() {
        return process;
    }

    public void stop() {
        process.stop();
    }

    /** As a crash would. */
    public void kill() {
        process.kill();
    }

    /** Stops it if it runs, and starts it with the install's present settings. Returns before it is ready. */
    public Service restart() {
        stop();
        process = launch.get();
        return this;
    }

    /** The sum, since this start, of a metric's series that have all these labels, each like {@code status="sent"}. */
    public double metric(String name, String... labels) {
        return Http.body(Http.to(url() + "/q/metrics").header("Accept", "text/plain"))
                .lines()
                .filter(line -> line.startsWith(name + "{") || line.startsWith(name + " "))
                .filter(line -> Arrays.stream(labels).allMatch(line::contains))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }
}
