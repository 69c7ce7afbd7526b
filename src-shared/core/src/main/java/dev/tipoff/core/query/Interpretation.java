package dev.tipoff.core.query;

import dev.tipoff.core.query.Query.All;
import dev.tipoff.core.query.Query.Any;
import dev.tipoff.core.query.Query.Near;
import dev.tipoff.core.query.Query.Phrase;
import dev.tipoff.core.query.Query.Prefix;
import dev.tipoff.core.query.Query.Scope;
import dev.tipoff.core.query.Query.Value;
import dev.tipoff.core.query.Query.Word;
import java.util.List;
import java.util.regex.Pattern;

/** Prints a parsed query in the query language. The text depends on the tree alone, not on an install's limits. */
public final class Interpretation {
    private static final Pattern BARE_VALUE = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]*+");

    private static final Pattern BARE_SPELLING = Pattern.compile("\\*?+[\\p{L}\\p{N}]++\\*?+");

    private final StringBuilder text = new StringBuilder();
    private final boolean bracketOptions;
    private int depth;
    private int deepest;

    private Interpretation(Query query, boolean bracketOptions) {
        this.bracketOptions = bracketOptions;
        print(query);
    }

    /** Brackets show how tightly OR binds, except where they would take the text past the default limits. */
    static String of(Query query) {
        Interpretation clear = new Interpretation(query, true);
        boolean fits = clear.deepest <= QueryLimits.DEFAULT.depth()
                && clear.text.codePointCount(0, clear.text.length()) <= QueryLimits.DEFAULT.characters();
        return (fits ? clear : new Interpretation(query, false)).text.toString();
    }

    private void print(Query query) {
        if (query instanceof All all) {
            printEach(all.required(), " ");
            for (Query excluded : all.excluded()) {
                text.append(" -");
                printPart(excluded);
            }
        } else if (query instanceof Any any) {
            printEach(any.options(), " OR ");
        } else if (query instanceof Query.Proximity pair) {
            text.append(label(pair.scope()));
            bracketed(pair.scope() == Scope.TITLE, () -> {
                printSide(pair.left());
                text.append(pair.ordered() ? " ONEAR/" : " NEAR/")
                        .append(pair.gap())
                        .append(' ');
                printSide(pair.right());
            });
        } else if (query instanceof Query.AtLeast atLeast) {
            text.append(label(atLeast.scope())).append("ATLEAST/").append(atLeast.count());
            bracketed(true, () -> print(atLeast.counted()));
        } else {
            text.append(leaf(query));
        }
    }

    private void printEach(List<Query> parts, String separator) {
        for (int i = 0; i < parts.size(); i++) {
            text.append(i == 0 ? "" : separator);
            printPart(parts.get(i));
        }
    }

    private void printPart(Query part) {
        boolean isBarePair = part instanceof Query.Proximity pair && pair.scope() == Scope.ANYWHERE;
        bracketed(part instanceof All || isBarePair || (part instanceof Any && bracketOptions), () -> print(part));
    }

    private void printSide(Query side) {
        bracketed(side instanceof Any, () -> print(side));
    }

    private void bracketed(boolean needed, Runnable content) {
        if (needed) {
            deepest = Math.max(deepest, ++depth);
            text.append('(');
            content.run();
            text.append(')');
            depth--;
        } else {
            content.run();
        }
    }

    private static String leaf(Query query) {
        if (query instanceof Word word) {
            return label(word.scope()) + word.text();
        }
        if (query instanceof Phrase phrase) {
            return label(phrase.scope()) + '"' + phrase.text() + '"';
        }
        if (query instanceof Near near) {
            return label(near.scope()) + '"' + near.text() + "\"~" + near.distance();
        }
        if (query instanceof Prefix prefix) {
            return label(prefix.scope()) + prefix.text() + '*';
        }
        if (query instanceof Query.Spelling words) {
            boolean isBare = BARE_SPELLING.matcher(words.text()).matches()
                    && (words.cased() || words.text().startsWith("*"));
            return label(words.scope())
                    + (words.cased() ? "case:" : "")
                    + (isBare ? words.text() : '"' + words.text() + '"');
        }
        if (query instanceof Query.TermInList list) {
            return label(list.scope()) + (list.cased() ? "case:" : "") + "list:" + list.list();
        }
        return filter((Query.Filter) query);
    }

    private static String filter(Query.Filter filter) {
        if (filter instanceof Query.ValueInList list) {
            return list.field() + ":list:" + list.list();
        }
        if (filter instanceof Query.Range range) {
            return range.field().name() + ':' + range.text();
        }
        if (filter instanceof Query.Within circle) {
            return circle.field().name() + ":within(" + circle.centre().text() + ',' + circle.radius() + ')';
        }
        Value value = (Value) filter;
        return value.field() + ':' + quotedIfNeeded(value.value());
    }

    private static String label(Scope scope) {
        return scope == Scope.TITLE ? "title:" : "";
    }

    /** There are no escapes, so a value goes inside quotes that it does not hold. */
    public static String quotedIfNeeded(String value) {
        if (BARE_VALUE.matcher(value).matches()) {
            return value;
        }
        String family = Punctuation.QUOTE_FAMILIES.stream()
                .filter(quotes -> value.chars().noneMatch(point -> quotes.indexOf(point) >= 0))
                .findFirst()
                .orElse("\"");
        return family.charAt(0) + value + family.charAt(family.startsWith("\"") ? 0 : 1);
    }
}
