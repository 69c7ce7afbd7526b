package dev.tipoff.core.query;

import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.query.Warnings.Kind;
import dev.tipoff.text.OneLine;
import dev.tipoff.text.forms.CommonWords;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.tokens.Token;
import dev.tipoff.text.tokens.Tokenizer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Warnings that compare a query with another that its writer may have meant. */
public final class Suggestions {
    /** A query with a star at the end of each phrase that it asks for. */
    public record Wider(ParsedQuery query, String text, String example, int position) {
        /** @param more how many articles it finds beyond the query as typed */
        public Warning warning(long more) {
            return Kind.PREFIX_FINDS_MORE.of(example, more, position, text);
        }
    }

    private static final QueryParser PARSER = new QueryParser(QueryLimits.NONE);

    private static final int LONGEST_READING = 200;

    private Suggestions() {}

    /** For a query that has been accepted. Nothing where it has no phrase of several words that can take a star. */
    public static Optional<Wider> wider(QueryText text) {
        if (!text.version().hasOperators()) {
            return Optional.empty();
        }
        TypedText typed = new TypedText(text.text());
        Grammar grammar = new Grammar(text, typed, QueryLimits.NONE, SiteFields.NONE, new Warnings());
        Set<String> wanted = wanted(grammar.query(), true).collect(Collectors.toSet());
        List<QueryToken> phrases = grammar.leaves().entrySet().stream()
                .filter(leaf -> leaf.getValue() instanceof Query.Phrase phrase && wanted.contains(phrase.text()))
                .map(Map.Entry::getKey)
                .filter(token -> token.role() == QueryToken.Role.PHRASE
                        && token.text().strip().contains(" ")
                        && Wildcards.canEnd(token.text()))
                .toList();
        if (phrases.isEmpty()) {
            return Optional.empty();
        }
        String wider = typed.inserting(
                "*", phrases.stream().map(phrase -> phrase.end() - 1).toList());
        try {
            return Optional.of(new Wider(
                    PARSER.parse(text.withText(wider)),
                    wider,
                    '"' + phrases.get(0).text() + "*\"",
                    typed.position(phrases.get(0).start())));
        } catch (QueryError refused) {
            return Optional.empty();
        }
    }

    /** For a stored query, if today's grammar or fields would give its text another meaning. */
    public static Optional<Warning> readOtherwise(QueryText stored, SiteFields declared) {
        QueryText today = stored.under(GrammarVersion.CURRENT, declared);
        if (today.equals(stored)) {
            return Optional.empty();
        }
        Message outcome;
        try {
            ParsedQuery now = PARSER.parse(today);
            ParsedQuery then = PARSER.parse(stored);
            if (now.query().equals(then.query())) {
                return Optional.empty();
            }
            String key = !today.fields().all().containsAll(stored.fields().all())
                    ? "warning_read_otherwise_field_gone"
                    : now.query().isBasic() ? Kind.READ_OTHERWISE.key() : "warning_read_otherwise_was_text";
            outcome = Message.of(key, OneLine.of(now.interpretation(), LONGEST_READING));
        } catch (QueryError refused) {
            outcome = Message.of("warning_read_otherwise_refused", refused.wording());
        }
        return Optional.of(new Warning(Kind.READ_OTHERWISE.code(), outcome, 0, null));
    }

    public static Warning deletedList(String name) {
        return Kind.UNKNOWN_LIST.of(name, "", 0, null);
    }

    static void warnOfCommonWords(
            Map<QueryToken, Query> leaves, TypedText typed, Language language, Warnings warnings) {
        leaves.forEach((token, leaf) -> {
            String text = token.text();
            boolean inCapitals =
                    text.codePoints().filter(Character::isUpperCase).count() > 1
                            && text.codePoints().noneMatch(Character::isLowerCase);
            if (!inCapitals
                    || !(leaf instanceof Query.Word || leaf instanceof Query.Phrase)
                    || warnings.has(typed.position(token.start()))) {
                return;
            }
            List<Token> words = Tokenizer.tokens(text);
            if (words.size() == 1 && !words.get(0).hasSymbols() && CommonWords.has(words.get(0), language)) {
                warnings.add(
                        Kind.COMMON_WORD,
                        () -> Kind.COMMON_WORD.of(
                                text,
                                words.get(0).lowerCase(),
                                typed.position(token.start()),
                                typed.inserting("case:", List.of(token.start()))));
            }
        });
    }

    /** The phrases that make a query match more, the more they find. */
    private static Stream<String> wanted(Query query, boolean required) {
        if (query instanceof Query.All all) {
            return Stream.concat(
                    all.required().stream().flatMap(part -> wanted(part, required)),
                    all.excluded().stream().flatMap(part -> wanted(part, !required)));
        }
        return query instanceof Query.Phrase phrase && required
                ? Stream.of(phrase.text())
                : query.children().flatMap(part -> wanted(part, required));
    }
}
