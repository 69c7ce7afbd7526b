package dev.tipoff.system.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * Headless Chromium in Vienna. The programs are on the PATH, or named by {@code TIPOFF_TEST_CHROMIUM} and
 * {@code TIPOFF_TEST_CHROMEDRIVER}. With {@code TIPOFF_TEST_SCREENSHOTS}, each page that is inspected is saved in
 * that folder.
 */
public final class Browser implements AutoCloseable {

    private record Screen(String name, int width, int height, String scheme) {}

    private static final Screen DESKTOP = new Screen("desktop-light", 1200, 800, "light");
    private static final Screen PHONE = new Screen("phone-dark", 360, 700, "dark");
    private static final List<Screen> ALL = List.of(
            PHONE,
            new Screen("phone-light", 360, 700, "light"),
            new Screen("desktop-dark", 1200, 800, "dark"),
            DESKTOP);
    private static final int MOST_TABS = 60;

    private static final String AXE = """
            const done = arguments[0];
            axe.run(document, {resultTypes: ['violations'], preload: false}).then(
                result => done(result.violations.map(rule => `${rule.impact} ${rule.id}: ${rule.nodes[0].html}\\n`).join('')),
                failure => done(String(failure)));
            """;

    private final ChromeDriver driver;

    private Browser(ChromeDriver driver) {
        this.driver = driver;
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "Europe/Vienna"));
        use(DESKTOP, DESKTOP.height());
    }

    /** Where there is no Chromium, the test fails if the variable {@code CI} is set, and else is skipped. */
    public static Browser open(boolean scripts) {
        Optional<File> chromium = find("TIPOFF_TEST_CHROMIUM", "chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = find("TIPOFF_TEST_CHROMEDRIVER", "chromedriver");
        if (chromium.isEmpty() || chromedriver.isEmpty()) {
            String missing =
                    "The browser tests need chromium and chromedriver. Install them, or name them with TIPOFF_TEST_CHROMIUM and TIPOFF_TEST_CHROMEDRIVER.";
            return System.getenv("CI") == null ? abort(missing) : fail(missing);
        }
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--hide-scrollbars");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        if (!scripts) {
            options.setExperimentalOption("prefs", Map.of("profile.managed_default_content_settings.javascript", 2));
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, Level.SEVERE.getName()));
        return new Browser(new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver.orElseThrow())
                        .build(),
                options));
    }

    /** Every later request carries this. */
    public void authorize(String authorization) {
        driver.executeCdpCommand("Network.enable", Map.of());
        driver.executeCdpCommand(
                "Network.setExtraHTTPHeaders", Map.of("headers", Map.of("Authorization", authorization)));
    }

    /** Pages may ask where it is, and are told this. */
    void placeAt(double latitude, double longitude) {
        driver.executeCdpCommand("Browser.grantPermissions", Map.of("permissions", List.of("geolocation")));
        driver.executeCdpCommand(
                "Emulation.setGeolocationOverride",
                Map.of("latitude", latitude, "longitude", longitude, "accuracy", 10));
    }

    public void go(String url) {
        driver.get(url);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** The link, button or label that has this text. */
    WebElement control(String text) {
        return driver.findElement(By.xpath("//main//*[self::a or self::button or self::label or self::summary]"
                + "[starts-with(normalize-space(), '" + text + "')][not(@aria-hidden)]"));
    }

    /** Clicks, and waits for what that leads to. */
    void click(String text, String expected) {
        control(text).click();
        awaitText(expected);
    }

    void type(String selector, String text) {
        find(selector).clear();
        find(selector).sendKeys(text);
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Presses Tab until the focus is on the control that a screen reader would call this. */
    void tabTo(String name) {
        for (int tabs = 0; !focus().startsWith(name); tabs++) {
            assertThat(tabs).as("presses of Tab to reach %s", name).isLessThan(MOST_TABS);
            press(Keys.TAB);
        }
    }

    String focus() {
        return driver.switchTo().activeElement().getAccessibleName().strip();
    }

    String text() {
        return find("body").getText();
    }

    void awaitText(String expected) {
        await().pollDelay(Duration.ZERO)
                .pollInSameThread()
                .atMost(Duration.ofSeconds(30))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(() -> assertThat(text()).containsIgnoringCase(expected));
    }

    /** The page must fit a phone, satisfy axe-core in both schemes, and have had no script or policy error. */
    public void inspect(String name) {
        driver.executeScript(axeSource());
        for (Screen screen : List.of(PHONE, DESKTOP)) {
            use(screen, screen.height());
            assertThat(driver.executeAsyncScript(AXE))
                    .as("axe-core on %s, %s", name, screen.name())
                    .isEqualTo("");
            assertThat(measure("scrollWidth")).as("the width of %s", name).isLessThanOrEqualTo(screen.width());
        }
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll())
                .map(LogEntry::getMessage)
                .filteredOn(message ->
                        !message.matches(".*responded with a status of 4\\d\\d.*") || message.contains("/assets/"))
                // htmx logs this pair when a newer preview takes the place of one that is still under way.
                .filteredOn(message -> !message.matches(".*\"htmx:(sendAbort|afterRequest), .*"))
                .as("the console on %s", name)
                .isEmpty();
        photograph(name);
    }

    void photograph(String name) {
        String folder = System.getenv("TIPOFF_TEST_SCREENSHOTS");
        if (folder == null) {
            return;
        }
        try {
            Files.createDirectories(Path.of(folder));
            for (Screen screen : ALL) {
                use(screen, 400);
                use(screen, measure("scrollHeight"));
                Files.write(
                        Path.of(folder, name + "-" + screen.name() + ".png"), driver.getScreenshotAs(OutputType.BYTES));
            }
            use(DESKTOP, DESKTOP.height());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Shows a mail's HTML part. */
    void show(String html) {
        go("data:text/html;charset=utf-8;base64," + Base64.getEncoder().encodeToString(html.getBytes(UTF_8)));
    }

    @Override
    public void close() {
        driver.quit();
    }

    private int measure(String property) {
        return Integer.parseInt(find("html").getDomProperty(property));
    }

    private void use(Screen screen, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", screen.width(), "height", height, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", screen.scheme()))));
    }

    private static String axeSource() {
        try (InputStream in = Browser.class.getResourceAsStream("/axe.min.js")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<File> find(String variable, String... names) {
        return Optional.ofNullable(System.getenv(variable))
                .map(File::new)
                .or(() -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                        .filter(File::canExecute)
                        .findFirst());
    }

    void back() {
        driver.navigate().back();
    }

    /** Holds for the pages that are opened from now on. */
    void zone(String id) {
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", id));
    }

    void runBeforeEachPage(String script) {
        driver.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", script));
    }

    void usePhoneInTheDark() {
        use(PHONE, PHONE.height());
    }

    /** Puts a page in the present one's place as a slow line would: its rest comes only once a field of its start has the focus. */
    void receive(String start, String rest) {
        driver.executeAsyncScript("""
                const [start, rest, done] = arguments;
                document.open();
                addEventListener('load', () => done());
                addEventListener('focusin', () => setTimeout(() => { document.write(rest); document.close(); }), {once: true});
                document.write(start);
                """, start, rest);
    }

    void enterFrame() {
        driver.switchTo().frame(0);
    }

    boolean isInView(String selector) {
        return Boolean.TRUE.equals(driver.executeScript(
                "const box = arguments[0].getBoundingClientRect(); return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight",
                find(selector)));
    }

    String source() {
        return String.valueOf(driver.getPageSource());
    }
}
