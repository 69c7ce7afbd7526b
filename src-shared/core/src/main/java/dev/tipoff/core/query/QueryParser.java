package dev.tipoff.core.query;

import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.query.Query.All;
import dev.tipoff.core.query.Warnings.Kind;
import dev.tipoff.text.forms.Language;
import java.util.Set;

/** Reads the query language. Safe to share between threads. */
public final class QueryParser {
    private final QueryLimits limits;
    private final SiteFields declared;
    private final DefaultLanguage byDefault;

    public QueryParser(QueryLimits limits) {
        this(limits, SiteFields.NONE, new DefaultLanguage(Language.ENGLISH));
    }

    /** The site's fields and its default language affect the warnings alone. A text says how it is to be read. */
    public QueryParser(QueryLimits limits, SiteFields declared, DefaultLanguage byDefault) {
        this.limits = limits;
        this.declared = declared;
        this.byDefault = byDefault;
    }

    /** Reads the text, or throws a {@link QueryError}. */
    public ParsedQuery parse(QueryText typed) {
        String text = typed.text();
        if (text.codePointCount(0, text.length()) > limits.characters()) {
            throw new QueryError(Message.of("query_too_many_characters", limits.characters()), null);
        }
        Warnings warnings = new Warnings();
        String tag = typed.language();
        Language language = typed.knownLanguage();
        if (tag != null && !Language.isCodeOrName(tag)) {
            warnings.add(Kind.UNKNOWN_LANGUAGE, tag, 0);
        }
        TypedText plain = new TypedText(text);
        Grammar grammar = new Grammar(typed, plain, limits, declared, warnings);
        Query query = grammar.query();
        warnOfContradiction(query, warnings);
        if (typed.version().hasOperators()) {
            Suggestions.warnOfCommonWords(
                    grammar.leaves(), plain, byDefault.unless(language, typed.publication()), warnings);
        }
        return new ParsedQuery(query, Interpretation.of(query), warnings.inOrder(), language, typed.publication());
    }

    private static void warnOfContradiction(Query query, Warnings warnings) {
        if (query instanceof All all && !all.excluded().isEmpty()) {
            all.required().stream()
                    .filter(Set.copyOf(all.excluded())::contains)
                    .findFirst()
                    .ifPresent(both -> warnings.add(Kind.NEVER_MATCHES, Interpretation.of(both), 0));
        }
    }
}
