package dev.tipoff.delivery.brand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.publication.BrandSettings;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrandTest {

    @Test
    void everyColourGetsShadesThatCanBeReadInBothSchemes() {
        Random random = new Random(6);
        for (int i = 0; i < 2000; i++) {
            Color color = new Color(random.nextInt(256), random.nextInt(256), random.nextInt(256));
            for (Color page : List.of(Color.LIGHT_PAGE, Color.DARK_PAGE)) {
                assertThat(color.readableOn(page).contrast(page))
                        .as(color.hex())
                        .isGreaterThanOrEqualTo(4.5);
            }
        }
    }

    @Test
    void contrastIsThatOfWcagAndAReadableColourStaysAsItIs() {
        assertThat(Color.parse("color", "#767676").contrast(Color.parse("color", "FFF")))
                .isBetween(4.54, 4.55);
        assertThat(Brand.of(setting("color", "#1749B3"), "News").onLight()).isEqualTo("#1749b3");
    }

    @ParameterizedTest
    @CsvSource({"color, red;x:y", "logo, logo.png", "privacy-url, javascript:alert(1)", "home-url, //example.org"})
    void aBadSettingIsRefusedByName(String name, String value) {
        assertThatThrownBy(() -> Brand.of(setting(name, value), "News")).hasMessageContaining("tipoff.brand." + name);
    }

    @Test
    void aFileIsReadAsUtf8WithOrWithoutItsMark(@TempDir Path root) throws IOException {
        Files.writeString(root.resolve("marked"), "\ufeffGrüße");
        Files.writeString(root.resolve("latin"), "Grüße", StandardCharsets.ISO_8859_1);
        BrandFolder folder = folder(root);

        assertThat(folder.text("marked")).contains("Grüße");
        assertThat(folder.text("absent")).isEmpty();
        assertThatThrownBy(() -> folder.text("latin"))
                .hasMessageContaining("latin in tipoff.brand.folder is not UTF-8");
        assertThatThrownBy(() -> folder(root.resolve("absent"))).hasMessageContaining("is not a folder");
    }

    static BrandFolder folder(Path root) {
        return BrandFolder.read(new LayeredBrand.Setting<>("tipoff.brand.folder", root.toString()));
    }

    private static LayeredBrand setting(String name, String value) {
        BrandSettings install = new SmallRyeConfigBuilder()
                .withMapping(InstallSettings.class)
                .withSources(new PropertiesConfigSource(Map.of("tipoff.brand." + name, value), "test"))
                .build()
                .getConfigMapping(InstallSettings.class)
                .brand();
        return new LayeredBrand(LayeredBrand.OF_INSTALL, install, install);
    }
}
