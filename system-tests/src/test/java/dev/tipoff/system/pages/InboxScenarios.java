package dev.tipoff.system.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tipoff.servers.local.Installation;
import dev.tipoff.servers.process.Jvm;
import dev.tipoff.servers.process.Launch;
import dev.tipoff.servers.process.Lifetime;
import dev.tipoff.servers.process.Loopback;
import dev.tipoff.servers.process.Readiness;
import dev.tipoff.servers.process.RunningProcess;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WrapsDriver;

/** The local stack's inbox in a browser. It needs no other process. */
class InboxScenarios {
    private static final int SMTP_PORT = Loopback.freePort();
    private static final int PAGE_PORT = Loopback.freePort();
    private static final String PAGE = "http://" + Loopback.address(PAGE_PORT) + "/";
    private static final int MAILS_ON_A_PAGE = 50;
    private static final String TEXT_WITH_LINKS = """
            Read on: %sinbox.css?a=1&b=2#top.
            (See https://example.org/wiki/Snow_(band)), <http://example.org/left> or "HTTPS://example.org/right".
            No links: javascript:alert(1) data:text/html,x ftp://example.org https://[broken
            No markup: <b>bold</b> <a href="/x">x</a> <img src=x> &amp;""".formatted(PAGE);

    private static RunningProcess inbox;
    private static Browser browser;
    private static WebDriver driver;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException, MessagingException {
        browser = Browser.open(true);
        driver = ((WrapsDriver) browser.find("html")).getWrappedDriver();
        List<String> command = Jvm.command("inbox", Jvm.QUICK_START);
        command.addAll(List.of("-cp", Installation.locate().commandJar().toString()));
        command.addAll(List.of("dev.tipoff.cli.inbox.InboxProcess", "data", "" + SMTP_PORT, "" + PAGE_PORT));
        inbox = new Launch("inbox", command, Map.of(), folder, folder.resolve("log"))
                .start(new Readiness.Answers(PAGE_PORT, "/"), Lifetime.THIS_JVM);
        inbox.awaitReady();
        send("Oldest", "Long ago");
        for (int i = 0; i < MAILS_ON_A_PAGE; i++) {
            send("Filler", "Nothing");
        }
        send("Links", TEXT_WITH_LINKS);
        send("Snow", "It snows");
        send("Rain", "It rains");
        send("Newest", "Just in");
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
        if (inbox != null) {
            inbox.id().kill();
        }
    }

    @BeforeEach
    void openTheInbox() {
        browser.go("about:blank");
        browser.go(PAGE);
        awaitHtmlOf("Newest");
    }

    @Test
    void backAndForwardShowEachMailUnderItsOwnHeading() {
        open("Snow");
        open("Rain");

        driver.navigate().back();
        awaitHtmlOf("Snow");
        driver.navigate().back();
        awaitHtmlOf("Newest");
        driver.navigate().forward();
        awaitHtmlOf("Snow");
        assertThat(browser.find("[aria-current=true] .subject").getText()).isEqualTo("Snow");
    }

    @Test
    void comingBackFromAnotherPageShowsTheMailThatWasOpen() {
        open("Snow");
        open("Rain");
        browser.go(PAGE + "inbox.css");

        driver.navigate().back();
        awaitHtmlOf("Rain");
        driver.navigate().back();
        awaitHtmlOf("Snow");
    }

    @Test
    void aReloadKeepsTheMailAndItsViewEvenBeyondTheListsFirstPage() {
        browser.find("#older").click();
        open("Oldest");

        driver.navigate().refresh();
        awaitHtmlOf("Oldest");

        browser.control("Text").click();
        driver.navigate().refresh();
        eventually(() -> assertThat(browser.find("#text").getText()).isEqualTo("Long ago"));
    }

    @Test
    void anAddressThatNamesNoMailOpensTheNewest() {
        for (String address : List.of("#999/html", "#0/html", "#1/../../x")) {
            open("Snow");
            browser.go(PAGE + address);
            awaitHtmlOf("Newest");
        }
    }

    @Test
    void everyViewNamesTheSender() {
        for (String view : List.of("Text", "Source", "HTML")) {
            browser.control(view).click();

            assertThat(browser.find("main header").getText()).contains("From Zürcher Bote <alerts@example.org>");
        }
        browser.photograph("inbox-html");
    }

    @Test
    void theTextPartStaysTextAndItsWebAddressesAreLinks() {
        open("Links");
        browser.control("Text").click();

        assertThat(browser.find("#text").getText()).isEqualTo(TEXT_WITH_LINKS);
        assertThat(browser.all("#text *"))
                .extracting(element -> element.getTagName() + " " + element.getDomProperty("href"))
                .containsExactly(
                        "a " + PAGE + "inbox.css?a=1&b=2#top",
                        "a https://example.org/wiki/Snow_(band)",
                        "a http://example.org/left",
                        "a https://example.org/right");
        browser.inspect("inbox-text");

        String inboxTab = driver.getWindowHandle();
        browser.find("#text a").click();
        eventually(() -> assertThat(driver.getWindowHandles()).hasSize(2));
        driver.getWindowHandles().stream().filter(tab -> !tab.equals(inboxTab)).forEach(driver.switchTo()::window);
        try {
            eventually(() -> assertThat(driver.getCurrentUrl()).isEqualTo(PAGE + "inbox.css?a=1&b=2#top"));
        } finally {
            driver.close();
            driver.switchTo().window(inboxTab);
        }
    }

    private static void open(String subject) {
        eventually(() -> driver.findElement(By.xpath("//li/button[span='" + subject + "']"))
                .click());
        awaitHtmlOf(subject);
    }

    private static void awaitHtmlOf(String subject) {
        eventually(() -> {
            assertThat(browser.find("#subject").getText()).isEqualTo(subject);
            driver.switchTo().frame(browser.find("iframe"));
            try {
                assertThat(browser.text()).isEqualTo("The body of " + subject);
            } finally {
                driver.switchTo().defaultContent();
            }
        });
    }

    private static void eventually(ThrowingRunnable check) {
        await().pollDelay(Duration.ZERO)
                .pollInSameThread()
                .atMost(Duration.ofSeconds(15))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(check);
    }

    private static void send(String subject, String text) throws IOException, MessagingException {
        Properties relay = new Properties();
        relay.putAll(Map.of("mail.smtp.host", Loopback.HOST, "mail.smtp.port", "" + SMTP_PORT));
        MimeMessage mail = new MimeMessage(Session.getInstance(relay));
        mail.setFrom(new InternetAddress("alerts@example.org", "Zürcher Bote", UTF_8.name()));
        mail.setRecipients(Message.RecipientType.TO, "ada@example.org");
        mail.setSubject(subject);
        mail.setContent(
                new MimeMultipart("alternative", part(text, "plain"), part("<p>The body of " + subject, "html")));
        Transport.send(mail);
    }

    private static MimeBodyPart part(String content, String subtype) throws MessagingException {
        MimeBodyPart part = new MimeBodyPart();
        part.setText(content, UTF_8.name(), subtype);
        return part;
    }
}
