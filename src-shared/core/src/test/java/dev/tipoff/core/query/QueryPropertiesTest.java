package dev.tipoff.core.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.ArticleText;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.Query.All;
import dev.tipoff.core.query.Query.Any;
import dev.tipoff.core.query.Query.Word;
import dev.tipoff.text.tokens.Tokenizer;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

/** Seeded random queries. Whether a text gives tokens is asked of Lucene's own tokenizer. */
class QueryPropertiesTest {
    private static final int ROUNDS = 60_000;
    private static final List<String> PIECES = List.of("""
            a b oil Gas electr s w 5 19 OR or AND and NOT not and/or NEAR NEAR/2 onear/0 ATLEAST/2 case: list: site: intitle: *streik rent: free: pets: heating: place: <= .. 2027-02-01 true
            within(1,2,3km) www. title: tag: Author: re: http:// x.org/ ( ) ( )
            [ ] " " " “ ” „ « » 「 」 ' ’ - - – − + * * ~ ~2 ^ ? ! & && ++ ₂ ² | , ; . : / _ # $ \\ 地震 タワー ไทย ש ל 한 İ Σ ß ǰ J 🔥 🇦 （ Ａ
            """.strip().split("\\s", -1));
    private static final int[] UNSEEN = {0, '\n', 0xA0, 0xAD, 0x301, 0x30C, 0x200B, 0x200D, 0xFE0F, 0xD83D, 0xE0067};

    private final Random random = new Random(17);
    private final QueryParser parser = new QueryParser(QueryLimits.DEFAULT);

    @Test
    void anyTextIsRefusedOrGivesASoundQueryThatItsInterpretationGivesAgain() {
        int accepted = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String text = anyText();
            int length = text.codePointCount(0, text.length());
            ParsedQuery parsed;
            try {
                parsed = parse(text);
            } catch (QueryError refusal) {
                assertThat(refusal.position()).as(text).matches(at -> at == null || (at >= 0 && at < length));
                continue;
            }
            accepted++;
            assertThat(parsed.warnings()).as(text).allMatch(warning -> warning.position() < length);
            assertThat(reread(parsed))
                    .as("%s, read as %s", text, parsed.interpretation())
                    .isEqualTo(parsed.query());
            assertSound(parsed.query());
        }
        assertThat(accepted).isGreaterThan(ROUNDS / 5);
    }

    @Test
    void aQueryMeansWhatItsOperatorsSayAndIsRefusedOnlyIfAbsenceSatisfiesIt() {
        for (int round = 0; round < 3_000; round++) {
            Formula formula = formula(4);
            if (formula.holds().test(0)) {
                assertThatThrownBy(() -> parse(formula.text())).hasMessageContaining("lacking");
                continue;
            }
            ParsedQuery parsed = parse(formula.text());
            for (int article = 0; article < 32; article++) {
                assertThat(matches(parsed.query(), article))
                        .as("%s on article %s", formula.text(), article)
                        .isEqualTo(formula.holds().test(article));
            }
            assertThat(reread(parsed)).isEqualTo(parsed.query());
            assertThat(parse(formula.restyled()).interpretation()).isEqualTo(parsed.interpretation());
        }
    }

    @Test
    void everyCharacterThatIsKeptAsAWordGivesAToken() {
        for (int point = 0; point <= Character.MAX_CODE_POINT; point++) {
            String word = WordEdges.trim(Character.toString(point), GrammarVersion.CURRENT);
            if (!word.isEmpty()) {
                assertThat(Tokenizer.tokens(word)).as("U+%X", point).isNotEmpty();
            }
        }
    }

    private Object reread(ParsedQuery parsed) {
        try {
            return parse(parsed.interpretation()).query();
        } catch (QueryError refusal) {
            return refusal;
        }
    }

    private void assertSound(Query query) {
        if (query instanceof All all) {
            assertThat(all.required()).isNotEmpty();
            assertEachSound(all.required());
            assertEachSound(all.excluded());
        } else if (query instanceof Any any) {
            assertThat(any.options()).hasSizeGreaterThan(1);
            assertEachSound(any.options());
        } else if (query instanceof Query.Proximity || query instanceof Query.AtLeast) {
            assertEachSound(query.children().toList());
        } else if (query instanceof Query.Words text) {
            assertThat(new AnalysedArticle(
                                    new ArticleText(
                                            text.text(),
                                            "",
                                            "",
                                            List.of(),
                                            ArticleFields.NONE,
                                            false,
                                            Publication.DEFAULT),
                                    DefaultLanguage.named("en"))
                            .matches(new ParsedQuery(text, "", List.of(), null, Publication.DEFAULT)))
                    .as("%s finds itself", text)
                    .isTrue();
        }
    }

    private void assertEachSound(List<Query> queries) {
        for (Query query : queries) {
            assertSound(query);
        }
    }

    private String anyText() {
        StringBuilder text = new StringBuilder();
        for (int pieces = random.nextInt(1, 9); pieces > 0; pieces--) {
            switch (random.nextInt(20)) {
                case 0 -> text.appendCodePoint(UNSEEN[random.nextInt(UNSEEN.length)]);
                case 1 -> text.appendCodePoint(random.nextInt(random.nextBoolean() ? 0x3100 : 0x20000));
                case 2 -> text.append('"').append(anyText()).append('"');
                default -> text.append(PIECES.get(random.nextInt(PIECES.size())));
            }
            text.append(random.nextInt(3) == 0 ? " " : "");
        }
        return text.toString();
    }

    /** One query over the words a to e in two spellings. An article is a bit for each of the words. */
    private record Formula(String text, String restyled, IntPredicate holds) {}

    private Formula formula(int depth) {
        if (depth == 0 || random.nextInt(5) == 0) {
            int bit = random.nextInt(5);
            String word = Character.toString('a' + bit);
            return new Formula(word, "( " + word.toUpperCase(Locale.ROOT) + ")", article -> has(article, bit));
        }
        Formula left = formula(depth - 1);
        if (random.nextInt(4) == 0) {
            return new Formula(
                    "NOT " + left.text(),
                    "-(" + left.restyled() + ")",
                    left.holds().negate());
        }
        Formula right = formula(depth - 1);
        boolean both = random.nextBoolean();
        return new Formula(
                "(" + left.text() + (both ? " " : " OR ") + right.text() + ")",
                "((" + left.restyled() + (both ? "\tAND " : "  or\n") + right.restyled() + "))",
                both ? left.holds().and(right.holds()) : left.holds().or(right.holds()));
    }

    private static boolean matches(Query query, int article) {
        if (query instanceof All all) {
            return all.required().stream().allMatch(part -> matches(part, article))
                    && all.excluded().stream().noneMatch(part -> matches(part, article));
        }
        if (query instanceof Any any) {
            return any.options().stream().anyMatch(part -> matches(part, article));
        }
        return has(article, ((Word) query).text().charAt(0) - 'a');
    }

    private static boolean has(int article, int bit) {
        return (article & (1 << bit)) != 0;
    }

    private ParsedQuery parse(String text) {
        return parser.parse(QueryParserTest.today(text));
    }
}
