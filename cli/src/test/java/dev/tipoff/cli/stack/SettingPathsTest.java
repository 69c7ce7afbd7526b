package dev.tipoff.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.cli.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingPathsTest {
    private static final SettingPaths SITE = new SettingPaths(Path.of("/srv/my site"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tipoff.brand.folder",
                "%prod.tipoff.brand.folder",
                "tipoff.mail.dkim.private-key-file",
                "tipoff.publications.daily.brand.folder",
                "tipoff.publications.daily.dkim.private-key-file",
                "quarkus.mailer.dkim.private-key-path",
                "quarkus.mailer.truststore.paths",
                "quarkus.tls.trust-store.pem.certs",
                "quarkus.tls.internal.trust-store.pem.certs",
                "quarkus.tls.internal.trust-store.jks.path",
                "quarkus.tls.key-store.p12.path",
                "quarkus.tls.internal.key-store.pem.0.key",
                "quarkus.tls.internal.key-store.pem.0.cert",
                "quarkus.tls.internal.certificate-revocation-list",
                "quarkus.http.ssl.certificate.files",
                "quarkus.http.ssl.certificate.key-files",
                "quarkus.http.ssl.certificate.key-store-file",
                "quarkus.http.access-log.log-directory",
                "quarkus.log.file.path",
                "quarkus.cassandra.cloud.secure-connect-bundle",
                "kafka.ssl.truststore.location"
            })
    void aRelativePathStartsFromTheUsersFolder(String key) {
        assertThat(SITE.resolve(Map.of(key, "../own"))).isEqualTo(Map.of(key, "/srv/my site/../own"));
    }

    @ParameterizedTest
    @CsvSource({
        "tipoff.brand.folder, /etc/brand",
        "tipoff.brand.folder, ''",
        "tipoff.brand.folder, ${HOME}/brand",
        "tipoff.brand.name, brand",
        "tipoff.fields.location, location",
        "tipoff.field-labels.folder, Folder",
        "tipoff.mail.dkim.private-key, MIIE",
        "quarkus.tls.key-store.p12.password, secret",
        "quarkus.http.access-log.log-to-file, true",
        "quarkus.http.root-path, alerts"
    })
    void allElseStaysAsItIs(String key, String value) {
        assertThat(SITE.resolve(Map.of(key, value))).isEqualTo(Map.of(key, value));
    }

    @Test
    void aCommaPartsOnlyTheItemsOfAList() {
        Map<String, String> given =
                Map.of("quarkus.tls.trust-store.pem.certs", "a.pem, /b.pem,c\\,d.pem", "tipoff.brand.folder", "e,f");

        assertThat(new SettingPaths(Path.of("/x,y")).resolve(given))
                .containsEntry("quarkus.tls.trust-store.pem.certs", "/x\\,y/a.pem,/b.pem,/x\\,y/c\\,d.pem")
                .containsEntry("tipoff.brand.folder", "/x,y/e,f");
    }

    @Test
    void filesOfSettingsAreReadAndTheEarlierOneWins(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("first.properties"), "a=first\nb=Zürich\ntipoff.brand.folder=brand");
        Path second = Files.writeString(folder.resolve("second.properties"), "b=second\nc=second");
        Map<String, String> given =
                Map.of("quarkus.config.locations", "first.properties," + second.toUri(), "a", "set");

        assertThat(new SettingPaths(folder).resolve(given))
                .containsAllEntriesOf(
                        Map.of("a", "set", "b", "Zürich", "c", "second", "tipoff.brand.folder", folder + "/brand"));
    }

    @Test
    void aMissingFileOfSettingsIsNamed() {
        assertThatThrownBy(() -> SITE.resolve(Map.of("quarkus.config.locations", "typo.properties")))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("/srv/my site/typo.properties");
    }
}
