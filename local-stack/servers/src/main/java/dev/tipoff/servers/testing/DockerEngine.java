package dev.tipoff.servers.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;

/** Whether tests can use containers. {@code TIPOFF_TEST_DOCKER=false} says no without looking. */
final class DockerEngine {
    private DockerEngine() {}

    static boolean answers() {
        return !"false".equalsIgnoreCase(System.getenv("TIPOFF_TEST_DOCKER"))
                && leavesTraces()
                && DockerClientFactory.instance().isDockerAvailable();
    }

    /** Testcontainers takes seconds and logs errors to find no engine, so it is asked only where one may be. */
    private static boolean leavesTraces() {
        Path home = Path.of(System.getProperty("user.home"));
        return System.getenv("DOCKER_HOST") != null
                || Stream.of(
                                Path.of("/var/run/docker.sock"),
                                Path.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run"), "docker.sock"),
                                home.resolve(".docker/run/docker.sock"),
                                home.resolve(".docker/desktop/docker.sock"),
                                home.resolve(".testcontainers.properties"))
                        .anyMatch(Files::exists);
    }
}
