package dev.tipoff.system.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.system.client.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The cluster's administrator, in one namespace. */
record Kubectl(String namespace) {

    String run(String... arguments) {
        String kubeconfig = requireNonNull(System.getenv("TIPOFF_TEST_KUBECONFIG"), "Run this through .ci/k8s.");
        List<String> command = new ArrayList<>(List.of("kubectl", "--kubeconfig", kubeconfig, "-n", namespace));
        command.addAll(List.of(arguments));
        try {
            Process kubectl =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(kubectl.getInputStream().readAllBytes(), UTF_8);
            assertThat(kubectl.onExit().join().exitValue())
                    .as("%s%n%s", command, output)
                    .isZero();
            return output.strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JsonNode get(String... what) {
        List<String> arguments = new ArrayList<>(List.of("get", "-o", "json"));
        arguments.addAll(List.of(what));
        return Json.read(run(arguments.toArray(String[]::new)), JsonNode.class);
    }

    List<JsonNode> list(String kind, String selector) {
        return get(kind, "-l", selector).path("items").valueStream().toList();
    }

    String server() {
        return run("config", "view", "--minify", "-o", "jsonpath={.clusters[0].cluster.server}");
    }

    /** Writes a configuration whose only credential is this service account's token. */
    void writeKubeconfig(Path file, String serviceAccount) throws IOException {
        String authority = run("config", "view", "--minify", "--raw", "-o", "jsonpath={..certificate-authority-data}");
        Files.writeString(file, """
                apiVersion: v1
                kind: Config
                current-context: pod
                contexts: [{name: pod, context: {cluster: pod, user: pod, namespace: "%s"}}]
                clusters: [{name: pod, cluster: {server: "%s", certificate-authority-data: "%s"}}]
                users: [{name: pod, user: {token: "%s"}}]
                """.formatted(namespace, server(), authority, run("create", "token", serviceAccount)));
    }
}
