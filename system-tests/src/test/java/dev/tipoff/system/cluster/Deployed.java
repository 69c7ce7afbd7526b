package dev.tipoff.system.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.local.Installation;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The manifests of {@code k8s/base}, applied under a name prefix with an install's settings. */
record Deployed(Kubectl kubectl, String namePrefix) {

    private static final List<String> SETTINGS = List.of(
            "tipoff.prefix",
            "tipoff.replication-factor",
            "kafka.bootstrap.servers",
            "quarkus.elasticsearch.hosts",
            "tipoff.cassandra.contact-points",
            "tipoff.public-url",
            "tipoff.mail.host",
            "tipoff.mail.port",
            "tipoff.mail.from");

    static Deployed apply(Kubectl kubectl, String namePrefix, Install install, Map<String, String> own)
            throws IOException {
        Map<String, String> settings = new HashMap<>(own);
        SETTINGS.forEach(key -> settings.putIfAbsent(key, install.setting(key)));
        List<String> literals = settings.entrySet().stream()
                .map(setting ->
                        setting.getKey().toUpperCase(Locale.ROOT).replaceAll("[.-]", "_") + "=" + setting.getValue())
                .toList();
        Path overlay = Files.createDirectories(install.folder().resolve(namePrefix + "overlay"));
        Files.writeString(overlay.resolve("kustomization.yaml"), """
                namePrefix: %s
                resources: [%s]
                images: [{name: tipoff/window-runner, newTag: from-the-overlay}]
                configMapGenerator: [{name: tipoff-settings, behavior: merge, literals: %s}]
                secretGenerator: [{name: tipoff-secrets, literals: [TIPOFF_LINKS_SECRETS=%s]}]
                """.formatted(
                        namePrefix,
                        overlay.relativize(Installation.locate().root().resolve("k8s/base")),
                        Json.write(literals),
                        install.setting("tipoff.links.secrets")));
        kubectl.run("apply", "--warnings-as-errors", "-k", overlay.toString());
        return new Deployed(kubectl, namePrefix);
    }

    JsonNode sweepPod() {
        return kubectl.get("cronjob", namePrefix + "tipoff-sweep").at("/spec/jobTemplate/spec/template");
    }
}
