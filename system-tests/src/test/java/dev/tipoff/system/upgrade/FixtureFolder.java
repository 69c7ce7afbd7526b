package dev.tipoff.system.upgrade;

import dev.tipoff.servers.local.Installation;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.ServerAddresses;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/** The files of one format version, under {@code src/test/resources/upgrade}. */
record FixtureFolder(Path path) {
    /** Message-IDs and webhook ids are made from it, so it is the same when the fixture is made and when it is used. */
    static final String PREFIX = "upgrade_";

    static FixtureFolder of(String version) {
        return new FixtureFolder(Installation.locate()
                .root()
                .resolve("system-tests/src/test/resources/upgrade")
                .resolve(version));
    }

    /** An install with nothing running, which has this folder's settings and brand. */
    Install install(ServerAddresses servers, int smtpPort, Installation programs) throws IOException {
        Install install = new Install("upgrade", servers, smtpPort, PREFIX, programs)
                .set("tipoff.brand.folder", path.resolve("brand").toString())
                .set("mp.messaging.connector.smallrye-kafka.auto.commit.interval.ms", "100");
        Properties settings = new Properties();
        settings.load(new StringReader(Files.readString(path.resolve("settings.properties"))));
        settings.stringPropertyNames().forEach(name -> install.set(name, settings.getProperty(name)));
        return install;
    }

    <T> List<T> read(String name, Class<T> type) throws IOException {
        return Files.readAllLines(path.resolve(name + ".jsonl")).stream()
                .map(line -> Json.read(line, type))
                .toList();
    }

    void write(String name, List<?> lines) throws IOException {
        Files.writeString(path.resolve(name + ".jsonl"), Json.lines(lines));
    }
}
