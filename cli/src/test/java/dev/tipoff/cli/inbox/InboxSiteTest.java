package dev.tipoff.cli.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.process.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InboxSiteTest {
    private static final Instant NOON = Instant.parse("2030-01-07T12:00:00Z");

    @TempDir
    Path folder;

    private MailArchive archive;
    private InboxSite site;

    @BeforeEach
    void open() throws IOException {
        archive = new MailArchive(folder);
        site = new InboxSite(archive, 0);
    }

    @AfterEach
    void close() throws IOException {
        site.close();
        archive.close();
    }

    @Test
    void listsMailNewestFirstInPagesAndByRecipient() throws Exception {
        receive("ada+news@example.org", "Subject: one\r\n\r\nSnow");
        receive("bob@example.org", "From: a@example.org\r\nSubject: two\r\n\r\nRain");
        receive("ada+news@example.org", "Subject: three\r\n\r\nHail");

        assertThat(mails("")).extracting(InboxSite.Listed::subject).containsExactly("three", "two", "one");
        assertThat(mails("?to=ADA+news")).extracting(InboxSite.Listed::id).containsExactly(3L, 1L);
        assertThat(mails("?before=3&limit=1"))
                .containsExactly(new InboxSite.Listed(
                        2, "a@example.org", "bob@example.org", "two", "Rain", "2030-01-07T12:00:00Z"));
    }

    @Test
    void theSenderIsDecodedWhereItCanBe() throws Exception {
        receive("ada@example.org", "From: =?UTF-8?Q?Z=C3=BCrich?=\r\n <a@example.org>\r\n\r\n");
        receive("ada@example.org", "From: =?unknown?Q?x?= <b@example.org>\r\n\r\n");
        receive("ada@example.org", "From: c@example.org\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\nno parts");
        receive("ada@example.org", "Subject: from nobody\r\n\r\n");

        assertThat(mails(""))
                .extracting(InboxSite.Listed::from)
                .containsExactly("", "c@example.org", "=?unknown?Q?x?= <b@example.org>", "Zürich <a@example.org>");
    }

    @Test
    void mailOutlivesARestartAndAWriteThatWasCutShort() throws Exception {
        receive("ada@example.org", "Subject: before\r\n\r\n");
        close();
        Files.writeString(folder.resolve("contents"), "half a mail", APPEND);
        Files.writeString(folder.resolve("index"), "half", APPEND);

        open();
        receive("ada@example.org", "Subject: after\r\n\r\n");

        assertThat(mails("")).extracting(InboxSite.Listed::subject).containsExactly("after", "before");
    }

    @Test
    void aMailsHtmlIsServedInASandboxWithoutScripts() throws Exception {
        receive("ada@example.org", "Content-Type: text/html\r\n\r\n<p>Snow</p>");

        HttpResponse<String> page = get("/api/mails/1/html");

        assertThat(page.body()).startsWith("<p>Snow</p>");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("sandbox")
                .doesNotContain("allow-scripts", "allow-same-origin");
    }

    @Test
    void aBrokenMailHidesNoOther() throws Exception {
        receive("ada@example.org", "Subject: fine\r\n\r\n");
        receive("bob@example.org", "Content-Type: multipart/mixed; boundary=b\r\n\r\nno parts");

        assertThat(mails("")).extracting(InboxSite.Listed::subject).containsExactly("(not valid MIME)", "fine");
    }

    @Test
    void badRequestsAreRefused() throws Exception {
        assertThat(get("/api/mails/1/raw").statusCode()).isEqualTo(404);
        assertThat(get("/api/mails?limit=-1").statusCode()).isEqualTo(400);
    }

    private void receive(String to, String message) {
        archive.add(new ReceivedMail(to, message.getBytes(UTF_8), NOON));
    }

    private List<InboxSite.Listed> mails(String query) throws Exception {
        return List.of(new ObjectMapper().readValue(get("/api/mails" + query).body(), InboxSite.Listed[].class));
    }

    private HttpResponse<String> get(String path) throws Exception {
        URI uri = URI.create("http://" + Loopback.address(site.port()) + path);
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
    }
}
