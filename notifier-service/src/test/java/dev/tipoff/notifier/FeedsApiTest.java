package dev.tipoff.notifier;

import static dev.tipoff.notifier.ApiCalls.call;
import static dev.tipoff.notifier.ApiCalls.get;
import static dev.tipoff.notifier.ApiCalls.post;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Saving feeds. No percolator runs, so none is fetched. */
@QuarkusTest
class FeedsApiTest {

    @Test
    void aPostAndAPatchChangeWhatTheyNameAndAPutAll() {
        String whole = "{'url': 'feed://example.org/a', 'interval': 'PT90M', 'id_prefix': 'wire', 'restricted': true}";

        assertThat(call("PUT", "/api/feeds/desk", whole).status()).isEqualTo(201);
        assertThat(call("PUT", "/api/feeds/desk", whole).status()).isEqualTo(200);
        post("/api/feeds", "{'name': 'desk', 'source': 'Desk'}");
        post("/api/feeds", "{'url': 'https://example.org/a/', 'title': 'The desk'}");
        assertThat(get("/api/feeds/desk").text().replace('"', '\''))
                .isEqualTo(
                        "{'name':'desk','managedBy':'api','origin':'http://example.org','url':'http://example.org/a',"
                                + "'title':'The desk','interval':'90m','idPrefix':'wire','source':'Desk','restricted':true}");

        ApiCalls.Answer patched = call("PATCH", "/api/feeds/desk", "{'interval': null}");
        assertThat(List.of(patched.at("/interval"), patched.at("/idPrefix"))).containsExactly("", "wire");
        assertThat(call("PUT", "/api/feeds/desk", "{'url': 'example.org/a'}").at("/restricted"))
                .isEqualTo("false");
        assertThat(call("DELETE", "/api/feeds/desk", "").status()).isEqualTo(204);
        assertThat(get("/api/feeds/desk").status()).isEqualTo(404);
        assertThat(call("PATCH", "/api/feeds/desk", "{}").status()).isEqualTo(404);
    }

    @Test
    void aLoginIsShownOnlyWhenAskedForAndSurvivesAnAnswerThatIsSentBack() {
        ApiCalls.Answer saved = call("PUT", "/api/feeds/a-paid", "{'url': 'https://me:s3cret@example.org/paid'}");

        assertThat(saved.at("/url")).isEqualTo("https://***@example.org/paid");
        assertThat(call("PUT", "/api/feeds/a-paid", saved.text()).status()).isEqualTo(200);
        assertThat(get("/api/feeds").text()).contains("a-paid").doesNotContain("s3cret");
        assertThat(get("/api/feeds?logins=true").text()).contains("https://me:s3cret@example.org/paid");
        assertThat(call("PATCH", "/api/feeds/a-paid", "{'url': 'https://***@example.com/'}")
                        .status())
                .isEqualTo(400);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Süddeutsche & Co.              | 1 | suddeutsche-co
            Süddeutsche & Co.              | 2 | suddeutsche-co
            Новости 24                     | 3 | example-org
            https://example.org/?key=s3cret | 4 | example-org
            """)
    void aFeedWithNoNameGetsOneFromItsTitleOrItsHost(String title, int path, String start) {
        String feed = "{'url': 'https://www.example.org/" + path + "', 'title': '" + title + "'}";

        ApiCalls.Answer added = post("/api/feeds", feed);
        ApiCalls.Answer again = post("/api/feeds", feed);

        assertThat(List.of(added.status(), again.status())).containsExactly(201, 200);
        assertThat(added.at("/name")).matches(start + "-[0-9a-f]{6}").isEqualTo(again.at("/name"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                                 | needs a url
            {'url': 'ftp://me:s3cret@example.org'}             | http or https
            {'url': 'http://me:s3cret@10.0.0.1/'}              | not a public address
            {'url': 'example.org', 'interval': 'often'}        | from 1s to 30d
            {'url': 'example.org', 'interval': 0}              | from 1s to 30d
            {'url': 'example.org', 'idPrefix': 'a:b'}          | idPrefix has up to 100
            {'url': 'example.org', 'restrcted': true}          | Did you mean restricted?
            {'url': 'example.org', 'name': 'other'}            | cannot be renamed
            """)
    void aBadFeedIsRefusedWithItsCause(String feed, String cause) {
        ApiCalls.Answer answer = call("PUT", "/api/feeds/bad", feed);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.at("/detail")).contains(cause).doesNotContain("s3cret");
        assertThat(get("/api/feeds/bad").status()).isEqualTo(404);
    }

    @Test
    void manyAreImportedOnceAndListedPageByPage() {
        String[] lines = IntStream.range(0, 1200)
                .mapToObj(i -> i == 7 ? "{}" : "{'title': 'Many', 'url': 'https://example.com/" + i % 1100 + "'}")
                .toArray(String[]::new);

        ApiCalls.Answer first = ApiCalls.lines("/api/feeds", lines);
        ApiCalls.Answer second = ApiCalls.lines("/api/feeds", lines);

        assertThat(List.of(first.at("/accepted"), first.at("/rejected/0/line"))).containsExactly("1199", "8");
        assertThat(second.json()).isEqualTo(first.json());
        List<String> names = new ArrayList<>();
        for (String after = ""; after != null; ) {
            ApiCalls.Answer page = get("/api/feeds?limit=500&after=" + after);
            names.addAll(page.json().findValuesAsText("name"));
            after = page.json().path("next").textValue();
        }
        assertThat(names)
                .isSorted()
                .doesNotHaveDuplicates()
                .filteredOn(name -> name.startsWith("many-"))
                .hasSize(1100);
    }
}
