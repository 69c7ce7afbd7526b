package dev.tipoff.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.cli.client.ScriptedApi.Reply;
import dev.tipoff.cli.client.ScriptedApi.Request;
import dev.tipoff.core.input.JsonInput;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteFieldsTest extends CommandFixture {
    private static final String FLAT = """
            {"id":"1","title":"Flat","fields":{"district":["Wieden","Neubau"],"free_from":"2027-02-01","pets":true,\
            "place":{"lat":48.2,"lon":16.4},"rent":1200.5}}
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                FLAT,
                "[" + FLAT + "]",
                "id,title,rent,district,free_from,pets,place\n1,Flat,1200.5,Wieden|Neubau,2027-02-01,true,\"48.2, 16.4\"",
                """
                Flats\r
                \r
                ID;Title;RENT;District;Free From;Pets;Place lat;place_lon\r
                1;Flat;1.200,50 €;Wieden, Neubau;01.02.2027;TRUE;48,2;16,4\r
                """,
                """
                id,title,fields.rent,district,FreeFrom,pets,place.lat,place.lng,place
                1,Flat,"$1,200.50",Wieden;Neubau,46419,yes,48.200,16.400,Vienna"""
            })
    void publishesTheFieldsOfEveryFormat(String content) throws IOException {
        serveFlats();
        assertThat(remote("publish", file(content)).exit()).isZero();
        assertThat(posted()).isEqualTo(FLAT);
        assertThat(remote("publish", "--dry-run", file(content)).out()).isEqualTo(FLAT);
        assertThat(posts()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', quoteCharacter = '`', textBlock = """
            , = rent      = 1,200                   = 1200
            , = rent      = 1.234                   = 1.234
            , = rent      = 12,34,567               = 1234567
            ; = rent      = 2,5                     = 2.5
            ; = rent      = 0,125                   = 0.125
            ; = rent      = 1.200.000               = 1200000
            ; = rent      = 1 200,5                 = 1200.5
            ; = rent      = -1'200.5                = -1200.5
            ; = rent      = 1,5E+03                 = 1500
            ; = rent      = 2,5; 3                  = [2.5,3]
            , = rent      = 1, 2                    = [1,2]
            , = rent      = [1.5, 2]                = [1.5,2]
            , = free_from = Feb 1, 2027             = "2027-02-01"
            , = free_from = 2027-02-01 09:30        = "2027-02-01T09:30:00Z"
            , = free_from = 2027-02-01, 31/03/2027  = ["2027-02-01","2027-03-31"]
            , = pets      = No                      = false
            ; = place     = 48,2; 16,4              = {"lat":48.2,"lon":16.4}
            ; = place     = 48,2, -16,4             = {"lat":48.2,"lon":-16.4}
            , = place     = 48.2,16.4; 47, 15       = [{"lat":48.2,"lon":16.4},{"lat":47,"lon":15}]
            , = place     = {'lat': 48.2, 'lon': 1} = {"lat":48.2,"lon":1}
            """)
    void readsACellAsItWasSaved(String separator, String field, String cell, String json) throws IOException {
        serveFlats();
        remote("publish", table(separator, field, cell));
        assertThat(JsonInput.parse(posted()).path("fields").path(field)).hasToString(json);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', textBlock = """
            rent      = 1.200      = can be 1.2 or 1200. Give --decimal-mark
            rent      = 1,200      = can be 1200 or 1.2. Give --decimal-mark
            rent      = 1,2,3      = is not a number
            rent      = 5%         = is not a number
            rent      = -          = is not a number
            free_from = 01/02/2027 = --date-order
            pets      = maybe      = true or false
            place     = 48,2       = looks like one number
            place     = 148.2, 16  = must be a place
            """)
    void refusesAValueWithItsFieldsName(String field, String cell, String cause) throws IOException {
        serveFlats();
        Result result = remote("publish", table(";", field, cell));
        assertThat(result.err()).contains("line 2: fields." + field, cause);
        assertThat(result.exit()).isEqualTo(1);
        assertThat(posts()).isEmpty();
    }

    @Test
    void otherNumbersOrAnOptionSettleTheDecimalMark() throws IOException {
        serveFlats();
        assertThat(dryRun(table(";", "rent", "1.200", "850,50")).out()).contains("\"rent\":1200}");
        assertThat(dryRun(table(";", "rent", "1.200", "850.50")).out()).contains("\"rent\":1.2}");
        assertThat(dryRun(table(",", "rent", "1.200", "850,50")).err()).contains("--decimal-mark");

        Result told = remote("publish", "--dry-run", "--decimal-mark", "comma", table(",", "rent", "1.200", "2.5"));
        assertThat(told.out()).contains("\"rent\":1200}");
        assertThat(told.err()).contains("line 3: fields.rent \"2.5\" is not a number with this --decimal-mark");
    }

    @Test
    void aDeclaredFieldWinsOverAnAliasButNotOverTheArticlesOwnName() throws IOException {
        serveSite(Request::acceptAll, "section:keyword", "summary:keyword");
        remote("publish", file("id,title,Section,Summary,fields.summary\n1,t,B,Short,x\n"));
        assertThat(posted()).isEqualTo("""
                {"id":"1","title":"t","summary":"Short","fields":{"section":"B","summary":"x"}}
                """);
    }

    @Test
    void refusesHalfOfAPlace() throws IOException {
        serveFlats();
        assertThat(dryRun(file("id,title,place lat\n1,t,48\n")).err()).contains("--map HEADING=fields.place.lon");
        assertThat(dryRun(file("id,title,place lat,place lon\n1,t,48,\n")).err())
                .contains("line 2: fields.place");
    }

    @Test
    void namesTheFieldsThatAnOlderServerDoesNotHave() throws IOException {
        serve(request -> request.method().equals("GET") ? new Reply(404, "") : request.acceptAll());
        Result result = remote("publish", file(FLAT));
        assertThat(result.exit()).isZero();
        assertThat(result.err()).contains("not declared are left out: \"district\", \"free_from\"");
        assertThat(posted()).isEqualTo("{\"id\":\"1\",\"title\":\"Flat\"}\n");
    }

    @Test
    void publishesNothingWhereTheFieldsCannotBeLearned() throws IOException {
        serve(request -> request.method().equals("GET") ? new Reply(500, "") : request.acceptAll());
        assertThat(remote("publish", file(FLAT)).exit()).isEqualTo(1);
        assertThat(posts()).isEmpty();
    }

    @Test
    void aDryRunWithoutAServerKeepsFieldsAndSaysThatTheyAreUnchecked() throws IOException {
        serve(request -> new Reply(503, ""));
        for (Result result : new Result[] {run("publish", "--dry-run", file(FLAT)), dryRun(file(FLAT))}) {
            assertThat(result.out()).isEqualTo(FLAT);
            assertThat(result.err()).contains("printed unchecked").doesNotContain("left out");
            assertThat(result.exit()).isZero();
        }
        assertThat(api.requests).hasSize(1);
    }

    @Test
    void aDryRunOfAlertsReadsQueriesWithTheDeclaredFields() throws IOException {
        serveFlats();
        Result result = remote("alerts", "import", "--dry-run", file("email,query\na@example.org,flat rent:cheap\n"));
        assertThat(result.err()).contains("line 2: ", "rent", "1 refused");
    }

    @Test
    void exportAndImportCarryFieldTypes() throws IOException {
        String types = "\"fieldTypes\":{\"rent\":\"number\"}";
        serve(request -> request.method().equals("GET")
                ? new Reply(200, "{\"items\":[{\"email\":\"a@example.org\",\"query\":\"rent:9\"," + types + "}]}")
                : request.acceptAll());
        remote("alerts", "import", file(remote("alerts", "export").out()));
        remote("alerts", "import", file("email,query,Field types\na@example.org,rent:9,{'rent': 'number'}\n"));
        assertThat(posted().lines()).hasSize(2).allMatch(line -> line.contains(types));
    }

    private void serveFlats() throws IOException {
        serveSite(
                Request::acceptAll,
                "rent:number",
                "district:keyword",
                "free_from:date",
                "pets:boolean",
                "place:location");
    }

    private Result dryRun(String file) {
        return remote("publish", "--dry-run", file);
    }

    private String table(String separator, String field, String... cells) throws IOException {
        StringBuilder table = new StringBuilder(String.join(separator, "id", "title", field));
        for (String cell : cells) {
            table.append('\n').append(String.join(separator, "1", "t", '"' + cell + '"'));
        }
        return file(table.toString());
    }
}
