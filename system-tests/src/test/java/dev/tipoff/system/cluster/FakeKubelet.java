package dev.tipoff.system.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.local.Installation;
import dev.tipoff.servers.local.Program;
import dev.tipoff.servers.process.Jvm;
import dev.tipoff.servers.process.Launch;
import dev.tipoff.servers.process.Lifetime;
import dev.tipoff.servers.process.Readiness;
import dev.tipoff.servers.process.RunningProcess;
import dev.tipoff.system.install.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Does a kubelet's part: runs a pod's container with its arguments and environment, and reports how it ended. */
final class FakeKubelet implements AutoCloseable {
    private final Kubectl kubectl;
    private final Path folder;
    private final List<RunningProcess> started = new ArrayList<>();

    FakeKubelet(Kubectl kubectl, Path folder) {
        this.kubectl = kubectl;
        this.folder = folder;
    }

    /** Takes a pod or a pod's template, and reads what it refers to. Several that are prepared can start at once. */
    Launch prepare(JsonNode pod) throws IOException {
        JsonNode container = pod.at("/spec/containers/0");
        assertThat(container.path("image").asText()).startsWith("tipoff/window-runner");
        Path home = Files.createTempDirectory(folder, container.path("name").asText() + "-");

        List<String> command = entryPoint(home);
        container.path("args").forEach(argument -> command.add(argument.asText()));

        Map<String, String> environment = environment(pod, container);
        Path kubeconfig = home.resolve("kubeconfig");
        environment.put("KUBECONFIG", kubeconfig.toString());
        if (pod.at("/spec/automountServiceAccountToken").asBoolean(true)) {
            kubectl.writeKubeconfig(
                    kubeconfig, pod.at("/spec/serviceAccountName").asText());
        }
        return new Launch("window-runner", command, environment, home, home.resolve("output.log"));
    }

    Run start(Launch launch) throws IOException {
        RunningProcess process = launch.start(new Readiness.Logs(""), Lifetime.THIS_JVM);
        started.add(process);
        return new Run(process);
    }

    Run.Result run(JsonNode pod) throws IOException {
        return start(prepare(pod)).finish();
    }

    void reportExit(JsonNode pod, int exitCode) {
        String status = """
                {"status": {"phase": "%s", "containerStatuses": [{"name": "%s", "image": "", "imageID": "",
                  "ready": false, "restartCount": 0, "state": {"terminated": {"exitCode": %d}}}]}}
                """.formatted(
                        exitCode == 0 ? "Succeeded" : "Failed",
                        pod.at("/spec/containers/0/name").asText(),
                        exitCode);
        kubectl.run("patch", "pod", pod.at("/metadata/name").asText(), "--subresource=status", "-p", status);
    }

    @Override
    public void close() {
        started.forEach(RunningProcess::kill);
    }

    private static List<String> entryPoint(Path temporary) {
        boolean binary = Set.of("true", "window-runner").contains(System.getProperty("tipoff.native", ""));
        Program.Build build = binary ? Program.Build.NATIVE : Program.Build.JVM;
        Path launcher = Installation.locate().launcher(Program.WINDOW_RUNNER, build);
        String ownTmp = "-Djava.io.tmpdir=" + temporary;
        if (binary) {
            return new ArrayList<>(List.of(launcher.toString(), ownTmp));
        }
        return Jvm.command("window-runner", Jvm.QUICK_START, "-Xmx256m", ownTmp, "-jar", launcher.toString());
    }

    private Map<String, String> environment(JsonNode pod, JsonNode container) {
        Map<String, String> environment = new HashMap<>();
        for (JsonNode source : container.path("envFrom")) {
            boolean secret = source.has("secretRef");
            kubectl.get(
                            secret ? "secret" : "configmap",
                            source.findValue("name").asText())
                    .path("data")
                    .forEachEntry((name, value) -> environment.put(
                            name,
                            secret ? new String(Base64.getDecoder().decode(value.asText()), UTF_8) : value.asText()));
        }
        for (JsonNode variable : container.path("env")) {
            environment.put(variable.path("name").asText(), value(pod, variable));
        }
        return environment;
    }

    /** The Job controller gives a pod its index as a reference such as {@code metadata.labels['key']}. */
    private static String value(JsonNode pod, JsonNode variable) {
        Matcher field = Pattern.compile("metadata\\.(\\w+)\\['(.+)']")
                .matcher(variable.at("/valueFrom/fieldRef/fieldPath").asText());
        return field.matches()
                ? pod.path("metadata").path(field.group(1)).path(field.group(2)).asText()
                : variable.path("value").asText();
    }
}
