package dev.tipoff.bench.run;

import dev.tipoff.bench.matching.LoadedAlerts;
import dev.tipoff.bench.matching.SearchClient;
import dev.tipoff.bench.workload.AlertSet;
import dev.tipoff.bench.workload.Workload;
import dev.tipoff.servers.local.Installation;
import dev.tipoff.servers.local.Program;
import dev.tipoff.servers.process.Loopback;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.JvmProfile;
import dev.tipoff.system.install.ServerAddresses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The servers, the builds and the report that the benchmarks of one run share. */
public final class BenchContext {
    public interface Step<T> {
        void run(T on) throws IOException;
    }

    private final String workload;
    private final List<Program.Build> builds;
    private final Map<String, String> settings;
    private final List<Installation> versions;
    private final BenchReport report = new BenchReport(System.out);
    private @Nullable ServerAddresses servers;

    public BenchContext(
            Workload workload, List<Program.Build> builds, Map<String, String> settings, @Nullable Path beside) {
        this.versions = beside == null
                ? List.of(Installation.locate())
                : List.of(Installation.locate(), new Installation(beside.toAbsolutePath()));
        this.workload = workload.origin();
        this.builds = builds;
        this.settings = settings;
        for (Installation version : versions) {
            for (Program.Build build : builds) {
                for (Program program : Program.values()) {
                    Path launcher = version.launcher(program, build);
                    if (!Files.isRegularFile(launcher)) {
                        throw new BenchFailure(launcher + " is missing. ./tipoff bench builds it, given the sources.");
                    }
                }
            }
        }
    }

    /** Runs the steps in turn, each with every build, on one load of the alerts for each version. */
    public void withAlerts(String name, AlertSet alerts, String frequency, List<Step<LoadedAlerts>> steps)
            throws IOException {
        for (Installation version : versions) {
            use(version, builds.get(0));
            try (Install install = install(name, version);
                    LoadedAlerts loadedAlerts = new LoadedAlerts(install, cluster(), alerts, frequency)) {
                for (Step<LoadedAlerts> step : steps) {
                    for (Program.Build build : builds) {
                        use(version, build);
                        step.run(loadedAlerts);
                    }
                }
            }
        }
    }

    /** Runs the step with every version and build, on an empty install each. */
    public void withInstall(String name, Step<Install> step) throws IOException {
        for (Installation version : versions) {
            for (Program.Build build : builds) {
                use(version, build);
                try (Install install = install(name, version)) {
                    step.run(install);
                }
            }
        }
    }

    public BenchReport report() {
        return report;
    }

    public SearchClient cluster() throws IOException {
        return new SearchClient(servers().elasticsearch());
    }

    /** Holds for the programs that start from now on. */
    private void use(Installation version, Program.Build build) {
        boolean binaries = build == Program.Build.NATIVE;
        System.setProperty("tipoff.native", String.valueOf(binaries));
        report.about(binaries ? "native" : "JVM", !version.equals(versions.get(0)));
    }

    /** A benchmark that sends mail points the install at its own sink. */
    private Install install(String name, Installation version) throws IOException {
        Install install =
                new Install("bench-" + name, servers(), Loopback.freePort(), version).tune(JvmProfile.TOP_SPEED);
        settings.forEach(install::set);
        StepProgress.say("the programs' logs are in %s", install.folder());
        return install;
    }

    /** Started on first use, so that sizes which the workload cannot meet are refused at once. */
    private ServerAddresses servers() throws IOException {
        if (servers == null) {
            report.line("Machine:  %s", Host.describe());
            report.line("Workload: %s", workload);
            report.line("Programs: a heap of 256 MB each, and %s", settings.isEmpty() ? "default settings" : settings);
            StepProgress.say("waiting for the servers");
            servers = ServerAddresses.forTests();
            report.line(
                    "Servers:  Kafka at %s, Elasticsearch %s at %s, Cassandra at %s",
                    servers.kafka(),
                    new SearchClient(servers.elasticsearch()).version(),
                    servers.elasticsearch(),
                    servers.cassandra());
        }
        return servers;
    }
}
