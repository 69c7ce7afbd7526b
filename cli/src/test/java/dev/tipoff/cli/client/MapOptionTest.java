package dev.tipoff.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.cli.client.ScriptedApi.Request;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MapOptionTest extends CommandFixture {
    @BeforeEach
    void start() throws IOException {
        serveSite(Request::acceptAll, "rent:number", "place:location");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Flats, May\n\n#;Objekt;Title;MIETE €;Breite;Länge\n1;Flat;Dr.;900;48,2;16,4\n",
                "{\"#\":1,\"objekt\":\"Flat\",\"title\":\"Dr.\",\"Miete\":900,\"Breite\":48.2,\"Länge\":16.4,\"fields\":[]}"
            })
    void readsOtherHeadingsAndKeys(String content) throws IOException {
        Result result = publish(content, "#=id OBJEKT=Title miete=rent breite=place.lat länge=place.lon");
        assertThat(result.exit()).isZero();
        assertThat(posted()).isEqualTo("""
                {"id":"1","title":"Flat","fields":{"place":{"lat":48.2,"lon":16.4},"rent":900}}
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"link,title\nhttps://example.org/1,t", "{\"link\":\"https://example.org/1\",\"title\":\"t\"}"})
    void oneHeadingMayFillTwoFields(String content) throws IOException {
        publish(content, "link=id link=url");
        assertThat(posted()).contains("\"id\":\"https://example.org/1\"", "\"url\":\"https://example.org/1\"");
    }

    @Test
    void importsAlertsWithOtherHeadings() throws IOException {
        String file = file("Deliver to,Alert\na@example.org,snow\n");
        assertThat(remote("alerts", "import", file).err()).contains("email and query", "\"Deliver to\"", "--map");
        remote("alerts", "import", "--map", "deliver to=email", "--map", "Alert=query", file);
        assertThat(posted()).contains("\"email\":\"a@example.org\",\"query\":\"snow\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Name=titel                | 2 | "titel" is not a field
            Name=                     | 2 | rent, place.lat
            Name                      | 2 | is not HEADING=FIELD
            Name=title Price=title    | 2 | "Name" and "Price" are both given for title
            Name=place Price=place.lat | 2 | are both given for
            Nome=title                | 1 | "Nome", which the file does not have. Line 2 has the headings "id", "Name"
            Name=title Prize=rent     | 1 | "Prize", which the file does not have
            """)
    void aWrongMappingSendsNothing(String mappings, int exit, String cause) throws IOException {
        Result result = publish("Export\nid,Name,Price\n1,t,9\n", mappings);
        assertThat(result.err()).contains(cause);
        assertThat(result.exit()).isEqualTo(exit);
        assertThat(posts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id":1,"title":"t"}                      | no record has such a key
            {"id":1,"title":"t","price":9,"fields":7} | line 1: fields must be a JSON object
            <rss><channel/></rss>                     | Publish it without --map
            """)
    void saysWhereAMappingCannotApply(String content, String cause) throws IOException {
        Result result = publish(content, "price=rent");
        assertThat(result.err()).contains(cause);
        assertThat(result.exit()).isEqualTo(1);
    }

    private Result publish(String content, String mappings) throws IOException {
        return remote(Stream.concat(
                        Stream.of("publish", file(content)),
                        Stream.of(mappings.split(" ")).flatMap(mapping -> Stream.of("--map", mapping)))
                .toArray(String[]::new));
    }
}
