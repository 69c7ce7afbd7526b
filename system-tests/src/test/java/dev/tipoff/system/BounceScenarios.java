package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.servers.inbox.Reports;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.Http;
import java.net.http.HttpRequest;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With no bounce settings at all. */
class BounceScenarios extends StartedInstall {

    @Test
    void aPipedBounceInAnyCharsetEndsTheReadersMail() {
        Reader reader = Reader.alone();
        api.add(reader.immediate());
        publish(reader.story());
        String bounce =
                "From: MAILER-DAEMON\r\nContent-Type: text/plain; charset=ISO-2022-JP\r\n\r\n550 5.1.1 宛先不明\r\n\r\n"
                        + Reports.headersOf(onlyMailTo(reader));

        Http.body(api.request("/bounces")
                .header("Content-Type", "message/rfc822")
                .POST(HttpRequest.BodyPublishers.ofByteArray(bounce.getBytes(Charset.forName("ISO-2022-JP")))));
        publish(reader.story());

        assertThat(reasons(reader)).containsExactly("suppressed", "bounced", "sent");
        assertThat(api.deliveries(reader.id())).map(Api.Delivery::detail).contains("550 5.1.1 宛先不明");
        assertThat(Reports.headersOf(onlyMailTo(reader))).doesNotContain("X-PM-", "X-SMTPAPI", "X-Mailgun");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ses", "postmark", "sendgrid", "mailgun"})
    void aProviderThatIsNotSetUpHasNoRoute(String provider) {
        assertThat(Http.send(Http.to(install.publicUrl() + "/bounces/" + provider)
                                .POST(HttpRequest.BodyPublishers.ofString("{}")))
                        .statusCode())
                .isEqualTo(404);
    }
}
