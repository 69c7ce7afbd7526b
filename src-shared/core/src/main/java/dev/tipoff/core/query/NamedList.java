package dev.tipoff.core.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.input.Text;
import dev.tipoff.text.tokens.Folding;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Terms or values that queries name together, as {@code list:competitors}.
 *
 * @param isPublic whether readers may use it on the pages
 */
public record NamedList(String name, boolean isPublic, List<String> entries) {
    public static final int MOST_ENTRIES = 10_000;

    private static final int LONGEST_ENTRY = 200;

    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,63}+");

    private static final Pattern OPERATOR = Pattern.compile(" (?:OR|AND|NOT|O?NEAR/[0-9]++) ");

    private static final QueryParser PARSER = new QueryParser(QueryLimits.NONE);

    /** A list without its entries. */
    public record Summary(String name, boolean isPublic, int size, String revision) {}

    public NamedList {
        entries = List.copyOf(entries);
    }

    /** In lower case. */
    public static String name(String typed) {
        String name = WordEdges.lowerCase(Text.oneLine(typed));
        if (!NAME.matcher(name).matches()) {
            throw new BadInput(Message.of("list_bad_name", Text.excerpt(typed)));
        }
        return name;
    }

    /** From {@code {"entries": [...], "public": true}}, or from the entries alone. Blank and repeated ones are left out. */
    public static NamedList read(String name, JsonNode json) {
        Fields fields = new Fields(
                "A list", json.isArray() ? JsonNodeFactory.instance.objectNode().set("entries", json) : json);
        String field = fields.nameInUse("entries", "terms", "values");
        JsonNode given = fields.get(field);
        if (given == null || !given.isArray()) {
            throw new BadInput("A list needs entries, as in {\"entries\": [\"Siemens\", \"Deutsche Bank\"]}.");
        }
        if (given.size() > MOST_ENTRIES) {
            throw new OverLimit(String.format(
                    Locale.US,
                    "The list has %,d entries, and the limit is %,d. Split it into several.",
                    given.size(),
                    MOST_ENTRIES));
        }
        List<String> entries = fields.list(field);
        for (String entry : entries) {
            Text.limited("The entry", entry, LONGEST_ENTRY);
        }
        return new NamedList(name, fields.flag("public"), entries);
    }

    /** Its revision differs for any other content. */
    public Summary summary() {
        return new Summary(
                name, isPublic, entries.size(), Sha256.key(name, String.valueOf(isPublic), String.join("\n", entries)));
    }

    /** Of entries that may not be the terms that they were meant to be. Each has its entry's index as its position. */
    public List<Warning> warnings() {
        Warnings warnings = new Warnings();
        Query.TermInList asTerms = new Query.TermInList(Query.Scope.ANYWHERE, name, false);
        for (int at = 0; at < entries.size(); at++) {
            Optional<Query> term = meaning(entries.get(at), asTerms);
            if (term.isEmpty()) {
                warnings.add(Warnings.Kind.TERM_IGNORED, entries.get(at), at);
            } else if (entries.get(at).contains("*")
                    && !((Query.Words) term.get()).text().contains("*")
                    && !(term.get() instanceof Query.Prefix)) {
                warnings.add(Warnings.Kind.SYMBOLS_IGNORED, entries.get(at), at);
            } else if (OPERATOR.matcher(entries.get(at)).find()) {
                warnings.add(Warnings.Kind.ENTRY_AS_PHRASE, entries.get(at), at);
            }
        }
        return warnings.inOrder();
    }

    /** What an entry stands for in a query. Nothing where it has no letter or digit, and the query asks for a term. */
    public static Optional<Query> meaning(String entry, Query.Listed use) {
        if (use instanceof Query.ValueInList values) {
            String value =
                    Folding.lowerCase(entry.matches("\"[^\"]++\"") ? entry.substring(1, entry.length() - 1) : entry);
            return Optional.of(new Query.Value(
                    values.field(), values.field().equals(Query.Value.SITE) ? Filters.domain(value) : value));
        }
        Query.TermInList terms = (Query.TermInList) use;
        boolean ownCase = entry.regionMatches(true, 0, "case:", 0, "case:".length());
        String labels =
                (terms.scope() == Query.Scope.TITLE ? "title:" : "") + (terms.cased() || ownCase ? "case:" : "");
        String text = new TypedText(ownCase ? entry.substring("case:".length()) : entry)
                .text()
                .strip();
        String words = Terms.withoutQuotesAndBrackets(text).strip();
        return (words.equals(text) && !text.contains(" ") ? term(labels + text, terms) : Optional.<Query>empty())
                .or(() -> term(labels + '"' + words + '"', terms))
                // As in M*A*S*H.
                .or(() -> term(labels + '"' + words.replaceAll("[*?]", " ") + '"', terms));
    }

    private static Optional<Query> term(String text, Query.TermInList use) {
        try {
            return Optional.of(PARSER.parse(QueryText.of(text)).query())
                    .filter(query -> query instanceof Query.Words words && words.scope() == use.scope());
        } catch (QueryError refused) {
            return Optional.empty();
        }
    }
}
