package dev.tipoff.core.query;

import static dev.tipoff.core.query.Query.Scope.ANYWHERE;
import static dev.tipoff.core.query.Query.Scope.TITLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.query.Query.All;
import dev.tipoff.core.query.Query.Any;
import dev.tipoff.core.query.Query.Facet;
import dev.tipoff.core.query.Query.Near;
import dev.tipoff.core.query.Query.Phrase;
import dev.tipoff.core.query.Query.Prefix;
import dev.tipoff.core.query.Query.Value;
import dev.tipoff.core.query.Query.Word;
import dev.tipoff.text.forms.Language;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryParserTest {
    static final SiteFields DECLARED = SiteFields.of(
            "",
            Map.of(
                    "rent",
                    "number",
                    "max-Rooms",
                    "number",
                    "free",
                    "date",
                    "pets",
                    "boolean",
                    "heating",
                    "keyword",
                    "place",
                    "location"));

    private final QueryParser parser =
            new QueryParser(QueryLimits.DEFAULT, DECLARED, new DefaultLanguage(Language.ENGLISH));

    @Test
    void buildsTheTreeThatTheQuerySpells() {
        Query query = parse("Tesla OR title:\"Red Alert\" electr* \"bank merger\"~5 -author:\"A. Reporter\"")
                .query();

        assertThat(query)
                .isEqualTo(new All(
                        List.of(
                                new Any(List.of(new Word(ANYWHERE, "tesla"), new Phrase(TITLE, "red alert"))),
                                new Prefix(ANYWHERE, "electr"),
                                new Near(ANYWHERE, "bank merger", 5)),
                        List.of(new Value(Facet.AUTHOR, "a. reporter"))));
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(
            resources = {"accepted.txt", "accepted-v2.txt", "accepted-v3.txt"},
            delimiterString = "=>",
            quoteCharacter = '`')
    void readsWhatWasTypedAndWarnsOfDoubts(String typed, String interpretation, String warnings) {
        assertReads(today(typed), interpretation, warnings);
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(
            resources = {"accepted.txt", "accepted-v1.txt"},
            delimiterString = "=>",
            quoteCharacter = '`')
    void readsAStoredTextByTheGrammarThatItWasSavedUnder(String typed, String interpretation, String warnings) {
        assertReads(new QueryText(typed, null, GrammarVersion.V1), interpretation, warnings);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Bahn ODER Bus     | de      | The operator is OR
            Madrid Y Sevilla  | es      | The operator is AND
            trein OF bus      | nl-BE   | The operator is OR
            Bahn NICHT Streik | de      | The operator is NOT
            oil               | Klingon | not a language's code
            """)
    void aWarningSaysWhatToWriteInstead(String typed, String language, String advice) {
        assertThat(parser.parse(new QueryText(typed, language, GrammarVersion.CURRENT))
                        .warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.detail()).contains(advice));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = "=>", textBlock = """
            case:WHO          => "case:who" OR "case who" => case:WHO
            site:example.org  => "site:example.org" OR "site example.org" => site:example.org
            rent:<=900        => rent:<=900               => rent:<=900, with a field or an operator that was text then
            ATLEAST/3(tesla)  => atleast/3 tesla          => ATLEAST/3(tesla)
            rent:cheap        => "rent:cheap" OR "rent cheap" => refused: rent is a number
            WHO tesla         => who tesla                =>
            """)
    void aStoredTextKeepsItsMeaningAndIsToldOfTodays(String typed, String interpretation, String today) {
        QueryText stored = QueryText.of(typed).under(GrammarVersion.V2, DECLARED);

        assertThat(parser.parse(stored).interpretation()).isEqualTo(interpretation);
        assertThat(Suggestions.readOtherwise(stored, DECLARED)
                        .map(Warning::detail)
                        .orElse("unchanged"))
                .contains(Objects.requireNonNullElse(today, "unchanged"));
    }

    @Test
    void aTextKeepsTheFieldsThatItWasSavedWith() {
        QueryText saved = today("ＲＥＮＴ：<=900 flat");

        assertThat(saved.fields().types()).isEqualTo(Map.of("rent", "number"));
        assertThat(Suggestions.readOtherwise(saved, DECLARED)).isEmpty();
        assertThat(Suggestions.readOtherwise(saved, SiteFields.NONE)
                        .orElseThrow()
                        .detail())
                .contains("no longer declared");
        assertThat(Suggestions.readOtherwise(QueryText.of(saved.text()), DECLARED))
                .isPresent();
    }

    @ParameterizedTest
    @CsvSource({"salary:>=60000", "min-salary:5..7", "'office:within(48,16,5km)'", "rent<=900"})
    void aComparisonOfAFieldThatIsNotDeclaredIsToldOfThoseThatAre(String typed) {
        assertThat(parse(typed).warnings().get(0).detail()).contains("free, heating, max-Rooms, pets, place, rent");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            🔥 WHO report    | en | 🔥 case:WHO report
            flu -title:AIDS | en | flu -title:case:AIDS
            U.S. tariffs    | en | case:U.S. tariffs
            "IT" jobs       | en | case:"IT" jobs
            MAN Lkw         | de | case:MAN Lkw
            UN TESLA Who I  | en |
            WHO Bericht     | de |
            case:WHO tag:IT | en |
            """)
    void capitalsThatSpellACommonWordAreOfferedAsSuch(String typed, String language, String suggestion) {
        assertThat(parser.parse(new QueryText(typed, language, GrammarVersion.CURRENT))
                        .warnings())
                .filteredOn(warning -> warning.code().equals("common-word"))
                .extracting(Warning::suggestion)
                .containsExactlyElementsOf(Stream.ofNullable(suggestion).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            “interest rate” -"rate cut"       | “interest rate*” -"rate cut"
            bank NEAR/2 ("job cut" OR "a b")  | bank NEAR/2 ("job cut*" OR "a b")
            "rate" tag:"a tag" "bank deal"~3  |
            """)
    void aWiderQueryHasAStarAtEachPhraseThatIsAskedFor(String typed, String wider) {
        assertThat(Suggestions.wider(today(typed)).map(Suggestions.Wider::text)).isEqualTo(Optional.ofNullable(wider));
    }

    @Test
    void anEmptyQueryIsToldWhatToType() {
        assertThatExceptionOfType(QueryError.class)
                .isThrownBy(() -> parse("!!!"))
                .withMessageEndingWith("Type at least one word or number.");
    }

    private void assertReads(QueryText typed, String interpretation, String warnings) {
        ParsedQuery parsed = parser.parse(typed);

        assertThat(parsed.interpretation()).isEqualTo(interpretation);
        assertThat(parser.parse(QueryText.of(interpretation).under(typed.version(), DECLARED))
                        .query())
                .isEqualTo(parsed.query());
        assertThat(parsed.warnings().stream()
                        .map(warning -> warning.code() + "@" + warning.position())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(Objects.requireNonNullElse(warnings, ""));
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "refused.txt", delimiterString = "=>", quoteCharacter = '`')
    void refusesWithAPositionAndAHint(String typed, Integer position, String hint) {
        assertThatExceptionOfType(QueryError.class)
                .isThrownBy(() -> parse(typed))
                .withMessageContaining(hint)
                .extracting(QueryError::position)
                .isEqualTo(position);
    }

    @ParameterizedTest
    @ValueSource(ints = {'\t', '\n', '\r', 0, 0x1B, 0x85, 0xA0, 0x2003, 0x200B, 0x2028, 0x202F, 0x3000})
    void separatesOnAnyWhiteSpaceOrControlCharacter(int space) {
        assertThat(parse("oil OR gas \"red alert\"".replace(' ', (char) space)))
                .isEqualTo(parse("oil OR gas \"red alert\""));
    }

    @ParameterizedTest
    @ValueSource(ints = {0xAD, 0x200C, 0x200D, 0x200E, 0x2060, 0xFEFF})
    void passesOverInvisibleCharactersAndStillCountsThem(int invisible) {
        ParsedQuery parsed = parse("_tes_la OR_ #c".replace('_', (char) invisible));

        assertThat(parsed.interpretation()).isEqualTo("tesla OR c");
        assertThat(parsed.warnings()).extracting(Warning::position).containsExactly(12);
    }

    @Test
    void keepsAJoinerOnlyWhereItSpellsAWord() {
        String typed = "می_خواهم 👩_🚀 tag:“_a b”".replace('_', (char) 0x200D);

        assertThat(parse(typed).interpretation()).isEqualTo("می_خواهم 👩_🚀 tag:\"a b\"".replace('_', (char) 0x200D));
    }

    @Test
    void joinsAnAccentThatWasTypedApart() {
        assertThat(parse("ZU" + (char) 0x308 + "RICH").interpretation()).isEqualTo("zürich");
    }

    @Test
    void refusesHalfOfASurrogatePair() {
        assertThatExceptionOfType(QueryError.class)
                .isThrownBy(() -> parse("oil " + (char) 0xD83D))
                .extracting(QueryError::position)
                .isEqualTo(4);
    }

    @Test
    void givesOnlyTheFirstFewWarningsOfAKind() {
        assertThat(parse("#a #a #b #c #d #e #f #g").warnings())
                .extracting(Warning::position)
                .containsExactly(0, 6, 9, 12, 15);
    }

    @ParameterizedTest
    @CsvSource({"electr,false", "zür,false", "b737,false", "한국어,false", "anti-imm,true", "地震速,true", "abcタワー,true"})
    void knowsWhetherAPrefixSplits(String text, boolean splits) {
        assertThat(new Prefix(ANYWHERE, text).splits()).isEqualTo(splits);
    }

    private ParsedQuery parse(String text) {
        return parser.parse(today(text));
    }

    static QueryText today(String text) {
        return QueryText.of(text).under(GrammarVersion.CURRENT, DECLARED);
    }
}
