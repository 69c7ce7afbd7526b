package dev.tipoff.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordFileTest {
    private static final String CSV = "id,title,body\n1,Café,\"a, \"\"b}\"\"\nc\"\n2,Tram,\n";
    private static final String FIRST = "{\"id\":\"1\",\"title\":\"Café\",\"body\":\"a, \\\"b}\\\"\\nc\"}";
    private static final String SECOND = "{\"id\":\"2\",\"title\":\"Tram\"}";

    static Stream<String> theSameTwoArticles() {
        return Stream.of(
                CSV,
                CSV.strip(),
                "\uFEFF" + CSV.replace("\n", "\r\n"),
                CSV.replace("\n", "\r"),
                "[Export] of \"today\n\nValues,,\n" + CSV + "\n  \n,,\n",
                "```csv\n" + CSV + "```\n",
                CSV.replace("2,Tram", "id,title,body\n2,Tram"),
                "sep=;\nID ;Headline;\"Text\";\n1.0;Café;\"a, \"\"b}\"\"\nc\";\n2;Tram;;\n",
                "body\ttitle\tid\n\"a, \"\"b}\"\"\nc\"\tCafé\t1\n\tTram\t2\n",
                ",id, title, body\n0,1, Café, \"a, \"\"b}\"\"\nc\"\n1,2, Tram, \n",
                FIRST + "\n" + SECOND,
                "\uFEFF// export\r\n" + FIRST + ",\r\n \r\n" + SECOND + "\r\n",
                "[" + FIRST + "," + SECOND + "]",
                "```json\n[\n  " + FIRST.replace("\",\"", "\",\n    \"") + ",\n  " + SECOND + ",\n]\n```",
                FIRST.replace("\",\"", "\",\n  \"") + SECOND);
    }

    @ParameterizedTest
    @MethodSource
    void theSameTwoArticles(String file) throws IOException {
        Contents read = articles(file);
        assertThat(read.faults).isEmpty();
        assertThat(read.records).containsExactly(JsonInput.parse(FIRST), JsonInput.parse(SECOND));
    }

    @Test
    void aRecordHasTheLineOnWhichItStarts() throws IOException {
        assertThat(articles("Title\r\n\r\n" + CSV + "\n3,x,\n").lines).containsExactly(4L, 6L, 8L);
        assertThat(articles("[\r\n {\n\"id\":1},\r\n\n {\"id\":2}]").lines).containsExactly(2L, 5L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"2,\"Open,b", "2,\"Quoted\" word,b", "2,One, two,b", "2,One, two,", "2,Short", "1.2E+17,t,b"})
    void aBrokenCsvRowCostsOnlyItself(String row) throws IOException {
        for (String rest : List.of("3,t,b\n4,t,b\n", "3,t,b\n4,\"t\",b\n", "3,t,b\n4,Vinyl 12\",b\n")) {
            Contents read = articles("id,title,body\n1,t,b\n" + row + "\n" + rest);
            assertThat(read.faults).containsOnlyKeys(3L);
            assertThat(read.lines).containsExactly(2L, 4L, 5L);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            ARTICLES = id,title,body    = 1,t,"So he said             = 2,t,On vinyl 12"
            ARTICLES = body;id;title    = "So he said;one;t           = On vinyl 12";two;t
            ALERTS   = email,query,name = a@example.org,"interest cut = b@example.org,vinyl 12"
            """)
    void rowsThatStrayQuotesMayHaveJoinedAreNamed(TableColumns layout, String header, String first, String second)
            throws IOException {
        Contents read =
                read(layout, String.join("\n", header, first, "", second).getBytes(UTF_8), UTF_8);
        assertThat(read.lines).containsExactly(2L);
        assertThat(read.notes).singleElement().asString().startsWith("Lines 2 to 4 are read as one row");
    }

    @ParameterizedTest
    @ValueSource(strings = {"He left.", "Then, slowly, he left.", "At 5, slowly, he left.", "1,000 left."})
    void aBodyOfSeveralLinesNeedsNoNote(String more) throws IOException {
        Contents read = articles("id,title,body\n1,t,\"No.\n" + more + "\"\n");
        assertThat(read.records.get(0).path("body").asText()).isEqualTo("No.\n" + more);
        assertThat(read.notes).isEmpty();
    }

    @Test
    void theRestOfABrokenBodyIsNotTakenForArticles() throws IOException {
        Contents read = articles("id,title,body\n1,t,\"He said \"no\".\nThen, slowly, he left.\"\n2,t,b\n");
        assertThat(read.faults).containsOnlyKeys(2L, 3L);
        assertThat(read.lines).containsExactly(4L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"id\":\"2", "{\"id\":", "{\"id\":2,}", "{\"id\":{\"a\":[", "oops {\"id\":2}", "[1,2]"})
    void aBrokenJsonLineCostsOnlyItself(String line) throws IOException {
        Contents read = articles(FIRST + "\n" + line + "\n" + SECOND + "\n");
        assertThat(read.faults).containsOnlyKeys(2L);
        assertThat(read.lines).containsExactly(1L, 3L);
    }

    @Test
    void saysSoWhereAnArrayIsCutShort() throws IOException {
        assertThat(articles("[" + FIRST + ",").faults.get(1L)).contains("cut short");
        assertThat(articles("[{\"id\":\"1},\n" + " " + SECOND + "]").lines).containsExactly(2L);
    }

    @Test
    void undecodableBytesAreNamedAndNeverPassedOn() throws IOException {
        Contents read = read(TableColumns.ARTICLES, CSV.getBytes(ISO_8859_1), UTF_8);
        assertThat(read.faults.get(2L)).contains("not UTF-8", "--encoding");
        assertThat(read.lines).containsExactly(4L);
        assertThat(read(TableColumns.ARTICLES, FIRST.getBytes(ISO_8859_1), UTF_8)
                        .faults
                        .get(1L))
                .contains("--encoding");
        assertThatThrownBy(() -> read(TableColumns.ARTICLES, CSV.getBytes(UTF_16), UTF_8))
                .hasMessageContaining("--encoding");
        assertThat(read(TableColumns.ARTICLES, CSV.getBytes(UTF_16), UTF_16)
                        .records
                        .get(0))
                .hasToString(FIRST);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "<?xml version=\"1.0\"?><rss/> | has no <channel>",
                "1,Snow,It fell. | needs the columns id and title",
                "id,title,Title | more than once"
            })
    void refusesAFileThatItCannotRead(String file, String cause) {
        assertThatThrownBy(() -> articles(file)).isInstanceOf(BadInput.class).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', quoteCharacter = '`', textBlock = """
            tags    = alps, snow                = ["alps","snow"]
            tags    = rock, hard; jazz|pop      = ["rock, hard","jazz","pop"]
            tags    = ['alps', "snow"]          = ["alps","snow"]
            authors = City desk, Night desk     = ["City desk","Night desk"]
            authors = Reporter, A.              = "Reporter, A."
            """)
    void readsListCells(String field, String cell, String json) throws IOException {
        Contents read = articles("id\ttitle\t" + field + "\n1\tt\t" + cell);
        assertThat(read.records.get(0).get(field)).hasToString(json);
    }

    @Test
    void anAlertMayStopEarlyAndUnknownColumnsAreNamed() throws IOException {
        String file = "E-mail,Search,Consent date,Plan\na@example.org,snow\n";
        Contents read = read(TableColumns.ALERTS, file.getBytes(UTF_8), UTF_8);
        assertThat(read.records).singleElement().hasToString("{\"email\":\"a@example.org\",\"query\":\"snow\"}");
        assertThat(read.notes)
                .containsExactly("Columns that are not read: \"Plan\". To read one, give --map HEADING=FIELD.");
    }

    @Test
    void aFeedIsReadInItsOwnEncodingAndABadItemIsNamedByItsLine() throws IOException {
        String feed = """
                <?xml version="1.0" encoding="ISO-8859-1"?>
                <rss><channel>
                <item><guid>1</guid><title>Café</title><pubDate>yesterday</pubDate></item>
                <item><guid>2</guid></item>
                <item><guid>3</guid><title>Tram</title></item>
                </channel></rss>""";
        byte[] bytes = feed.getBytes(StandardCharsets.ISO_8859_1);

        Contents read = read(TableColumns.ARTICLES, bytes, null);
        assertThat(read.records.get(0)).hasToString("{\"id\":\"desk:1\",\"title\":\"Café\"}");
        assertThat(read.lines).containsExactly(3L, 5L);
        assertThat(read.faults).containsOnlyKeys(4L);
        assertThat(read.notes).singleElement().asString().contains("yesterday");

        assertThat(read(TableColumns.ARTICLES, feed.getBytes(StandardCharsets.UTF_16), null).records)
                .isEqualTo(read.records);
        assertThat(read(TableColumns.ARTICLES, bytes, UTF_8).faults.get(3L)).contains("--encoding");
        assertThatThrownBy(() -> read(TableColumns.ALERTS, bytes, null)).hasMessageContaining("Give alerts as");
    }

    private static Contents articles(String file) throws IOException {
        return read(TableColumns.ARTICLES, file.getBytes(UTF_8), UTF_8);
    }

    private static Contents read(TableColumns layout, byte[] file, Charset charset) throws IOException {
        Contents contents = new Contents();
        new RecordFile(new Layout(layout, null, List.of()), charset, null, null, "desk")
                .read(new ByteArrayInputStream(file), contents);
        return contents;
    }

    private static final class Contents implements RecordSink {
        final List<JsonNode> records = new ArrayList<>();
        final List<Long> lines = new ArrayList<>();
        final Map<Long, String> faults = new TreeMap<>();
        final List<String> notes = new ArrayList<>();

        @Override
        public void record(long line, JsonNode json) {
            lines.add(line);
            records.add(json);
        }

        @Override
        public void broken(long line, String cause) {
            faults.put(line, cause);
        }

        @Override
        public void note(String text) {
            notes.add(text);
        }
    }
}
