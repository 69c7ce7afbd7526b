package dev.tipoff.core.alert;

import static dev.tipoff.core.i18n.Translations.assertTranslated;
import static dev.tipoff.core.i18n.Translations.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.schedule.Schedule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertJsonTest {
    @Test
    void writesBackEveryFieldThatItRead() {
        String json = """
                {"id":"r-1","subscriberId":"17","email":"Ada@example.org","query":" \\"interest rate\\"\\n-mortgage",\
                "language":"de-AT","languageVersion":1,"name":"Rates","frequency":"daily","timeZone":"Europe/Vienna","time":"07:30","days":["monday","friday"],\
                "status":"paused","consent":{"at":"2026-01-05T09:21:05Z","source":"form"}}""";
        assertThat(AlertJson.write(read(json))).hasToString(json);
    }

    @Test
    void theOptionsAreReadAsTypedAndWrittenBack() {
        AlertDraft draft = with("""
                "frequency":"Monthly","day_of_month":"last","Quiet hours":"10 pm – 7:00","similar":"Once","sort":"relevance",
                "webhookUrl":"https://example.org/hook","webhookFormat":"slack\"""");

        assertThat(draft.schedule().code()).isEqualTo("q:1320:420:m:0:31:UTC");
        assertThat(draft.options().stored())
                .isEqualTo("{\"similar\":\"once\",\"sort\":\"relevance\",\"webhookFormat\":\"slack\"}");
        assertThat(AlertOptions.ofStored(draft.options().stored())).isEqualTo(draft.options());
        assertThat(AlertJson.read(AlertJson.write(draft))).isEqualTo(draft);
    }

    @Test
    void anAddressAndAQueryAreEnough() {
        EmailAddress email = EmailAddress.parse("ada@example.org");
        AlertDraft draft = with("\"name\":\"snow\",\"interpretation\":\"x\",\"warnings\":[],\"webhookUrl\":null");
        assertThat(draft)
                .isEqualTo(new AlertDraft(
                        null,
                        email.defaultSubscriberId(),
                        email,
                        "snow",
                        null,
                        null,
                        null,
                        null,
                        Schedule.immediate(),
                        null,
                        null,
                        null,
                        AlertOptions.DEFAULT,
                        Publication.DEFAULT,
                        null,
                        false));
        assertThat(AlertJson.write(draft).fieldNames()).toIterable().doesNotContain("time", "days", "name");
        assertThat(AlertJson.read(AlertJson.write(draft))).isEqualTo(draft);
    }

    @Test
    void aSubscriberIdStandsInForTheAddress() {
        AlertDraft draft = read("{\"subscriber_id\":17,\"query\":\"snow\"}");
        assertThat(draft.subscriberId()).isEqualTo("17");
        assertThat(draft.email()).isNull();
    }

    @Test
    void aLongQueryMayBeItsOwnName() {
        String query = "snow ".repeat(100);
        assertThat(read("{\"subscriberId\":1,\"query\":\"" + query + "\",\"name\":\"" + query + "\"}")
                        .name())
                .isNull();
    }

    @ParameterizedTest
    @CsvSource({"As-it-happens, immediate", "At most once a day, daily", "ONCE A WEEK, weekly"})
    void readsTheFrequenciesOfGoogleAlerts(String words, String frequency) {
        assertThat(AlertJson.write(with("\"frequency\":\"" + words + "\""))
                        .path("frequency")
                        .asText())
                .isEqualTo(frequency);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "timezone":"europe/VIENNA"     | timeZone | "Europe/Vienna"
            "time_zone":"America/New York" | timeZone | "America/New_York"
            "tz":"+05:30"                  | timeZone | "+05:30"
            "time":"7:30"                  | time     | "07:30"
            "time":"07:30:00"              | time     | "07:30"
            "time":"12:15 AM"              | time     | "00:15"
            "time":"6pm"                   | time     | "18:00"
            "day":"SUNDAY"                 | days     | ["sunday"]
            "days":["Fri","mon"]           | days     | ["monday","friday"]
            "days":"tues, sat - mon"       | days     | ["monday","tuesday","saturday","sunday"]
            "status":" Unsubscribed"       | status   | "unsubscribed"
            "consent_at":"2026-01-05"      | consent  | {"at":"2026-01-05T00:00:00Z"}
            """)
    void readsOtherSpellings(String given, String field, String written) {
        assertThat(AlertJson.write(with("\"frequency\":\"Daily\"," + given)).get(field))
                .hasToString(written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "frequency":"monthly","dayOfMonth":32   | dayOfMonth must be from 1 to 31
            "dayOfMonth":"soon"                     | dayOfMonth
            "quietHours":{"from":"22:00"}           | quietHours needs a start and an end
            "quietHours":true                       | quietHours needs a start and an end
            "quietHours":"22:10-07:00"              | quietHours.from must be on a quarter hour
            "quietHours":"07:00-07:00"              | two different times
            "similar":"twice"                       | Use one of: all, once
            "sort":"oldest"                         | Use one of: newest, relevance
            "webhookFormat":"irc"                   | Use one of: tipoff, slack, teams, ntfy
            "frequency":"yearly"                    | Use one of: immediate, hourly, daily, weekly
            "status":"on"                           | status "on" is not known
            "timeZone":"Vienna"                     | timeZone "Vienna" is not a time zone
            "time":"24:00"                          | time "24:00" is not a time of day
            "time":0.30                             | time "0.30" is not a time of day
            "frequency":"daily","time":"07:20"      | quarter
            "days":[1]                              | days has "1"
            "consent":true                          | must be a JSON object, not true
            "id":"a\\tb"                            | control character
            "webhookUrl":"javascript:alert(1)"      | webhookUrl must be an http or https URL
            "webhookUrl":"example.org/hook"         | webhookUrl must be an http or https URL
            "webhookUrl":"https://a:b@example.org"  | webhookUrl holds a user name or password
            "webhookUrl":"https://example.org/a b"  | webhookUrl is not a URL
            """)
    void namesTheFieldThatIsWrong(String given, String message) {
        assertThatThrownBy(() -> with(given)).isInstanceOf(BadInput.class).hasMessageContaining(message);
    }

    @Test
    void needsAReaderAndAQuery() {
        assertThatThrownBy(() -> read("{\"query\":\"snow\"}")).hasMessageContaining("email is missing");
        assertThatThrownBy(() -> read("{\"subscriberId\":1}")).hasMessageContaining("query is missing");
    }

    @Test
    void limitsIdsInBytesAndNamesInCharacters() {
        assertThat(with("\"name\":\"" + "🌨".repeat(200) + "\"").name()).hasSize(400);
        assertThatThrownBy(() -> with("\"name\":\"" + "x".repeat(201) + "\"")).isInstanceOf(OverLimit.class);
        assertThatThrownBy(() -> AlertJson.subscriberId("é".repeat(101))).isInstanceOf(OverLimit.class);
    }

    @Test
    void refusesALongNameInTheReadersLanguage() {
        String shown = "x".repeat(60) + "...";

        assertThatThrownBy(() -> AlertJson.name("x".repeat(201), "snow"))
                .hasMessage("name \"" + shown + "\" is longer than 200 characters. Shorten it.")
                .isInstanceOfSatisfying(OverLimit.class, refusal -> {
                    assertTranslated(refusal.wording());
                    assertThat(say("de", refusal.wording())).startsWith("Der Name „" + shown + "“ ist länger");
                });
    }

    private static AlertDraft with(String fields) {
        return read("{\"email\":\"ada@example.org\",\"query\":\"snow\"," + fields + "}");
    }

    private static AlertDraft read(String json) {
        return AlertJson.read(JsonInput.parse(json));
    }
}
