package dev.tipoff.core.query;

import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.query.QueryToken.Role;
import dev.tipoff.core.query.Warnings.Kind;
import dev.tipoff.text.forms.Language;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Groups one query's tokens.
 *
 * <pre>
 * sequence = options { [AND] options }
 * options  = pair { OR pair }
 * pair     = operand [ NEAR/n operand ]
 * operand  = { NOT | field: } ( ATLEAST/n operand | word | phrase [~distance] | "(" sequence ")" )
 * </pre>
 *
 * An operand is empty when analysis would keep nothing of it. A sequence leaves those out; an operator refuses them.
 */
final class Grammar {
    private final TypedText typed;
    private final Warnings warnings;
    private final List<QueryToken> tokens;
    private final FieldNames names;
    private final Terms terms;
    private final @Nullable Language language;
    private final int maxDepth;
    private final Map<QueryToken, Query> leaves = new LinkedHashMap<>();
    private int next;
    private int depth;

    /** @param declared today's, for the warnings */
    Grammar(QueryText text, TypedText typed, QueryLimits limits, SiteFields declared, Warnings warnings) {
        this.language = text.knownLanguage();
        this.typed = typed;
        this.warnings = warnings;
        this.names = new FieldNames(text.version(), text.fields());
        this.tokens = Lexer.tokens(typed, names, warnings);
        this.terms = new Terms(typed, limits.terms(), names, declared, warnings);
        this.maxDepth = limits.depth();
    }

    /** What each word and phrase that it has read became. */
    Map<QueryToken, Query> leaves() {
        return leaves;
    }

    Query query() {
        Optional<Clause> whole = sequence(Field.ANYWHERE);
        if (at(Role.CLOSE)) {
            throw error(Message.of("query_bracket_not_opened"), peek());
        }
        Clause clause = whole.orElseThrow(() -> new QueryError(Message.of("query_empty"), null));
        if (clause.negated()) {
            throw new QueryError(Message.of("query_only_exclusions"), clause.position());
        }
        return clause.query();
    }

    private Optional<Clause> sequence(Field field) {
        List<Clause> clauses = new ArrayList<>();
        QueryToken firstAnd = null;
        QueryToken firstOr = null;
        QueryToken openAnd = null;
        while (!at(Role.CLOSE) && !at(Role.END)) {
            if (at(Role.OR) || (at(Role.AND) && (clauses.isEmpty() || openAnd != null))) {
                throw dangling(openAnd == null ? peek() : openAnd);
            }
            if (at(Role.AND)) {
                openAnd = take();
                firstAnd = firstAnd == null ? openAnd : firstAnd;
                continue;
            }
            Optional<Clause> operand = pair(field);
            if (operand.isPresent()) {
                firstOr = firstOr == null && at(Role.OR) ? peek() : firstOr;
                clauses.add(options(operand.get(), field));
                openAnd = null;
            }
        }
        if (openAnd != null) {
            throw dangling(openAnd);
        }
        if (firstAnd != null && firstOr != null) {
            throw error(Message.of("query_and_with_or"), firstAnd.start() > firstOr.start() ? firstAnd : firstOr);
        }
        return clauses.isEmpty() ? Optional.empty() : Optional.of(Clause.allOf(clauses));
    }

    private Clause options(Clause first, Field field) {
        if (!at(Role.OR)) {
            return first;
        }
        List<Clause> options = new ArrayList<>(List.of(first));
        while (at(Role.OR)) {
            QueryToken or = take();
            options.add(pair(field).orElseThrow(() -> dangling(or)));
        }
        Clause any = Clause.anyOf(options);
        if (any.negated()) {
            warnings.add(Kind.EXCLUDED_OPTION, any.position());
        }
        return any;
    }

    private Optional<Clause> pair(Field field) {
        Optional<Clause> clause = operand(field);
        while (at(Role.NEAR)) {
            QueryToken near = take();
            Clause left = clause.orElseThrow(() -> dangling(near));
            Clause right = operand(field).orElseThrow(() -> dangling(near));
            clause = Optional.of(counted(Positions.near(near, left, right, typed.position(near.start())), near));
        }
        return clause;
    }

    private Clause atLeast(Field field) {
        QueryToken operator = take();

        Clause counted = operand(field, false).orElseThrow(() -> dangling(operator));
        return counted(Positions.atLeast(operator, counted, typed.position(operator.start())), operator);
    }

    /** Elasticsearch has a clause for each time that an operator looks for a term. */
    private Clause counted(Query built, QueryToken operator) {
        if (built instanceof Query.Proximity || built instanceof Query.AtLeast) {
            terms.count(
                    QueryCost.ofPositions(built)
                            - built.children().mapToInt(QueryCost::ofPositions).sum(),
                    typed.position(operator.start()));
        }
        return Clause.of(built);
    }

    private Optional<Clause> operand(Field outer) {
        return operand(outer, true);
    }

    private Optional<Clause> operand(Field outer, boolean mayCount) {
        QueryToken first = peek();
        QueryToken modifier = null;
        Field field = outer;
        boolean negated = false;
        while (at(Role.NOT) || at(Role.FIELD)) {
            modifier = take();
            if (modifier.role() == Role.NOT) {
                negated = !negated;
            } else {
                field = names.named(modifier.text(), field).orElseThrow();
            }
        }
        Optional<Clause> clause = at(Role.AT_LEAST) && mayCount
                ? Optional.of(atLeast(field))
                : at(Role.WORD) ? word(field) : phraseOrGroup(field);
        if (clause.isEmpty() && modifier != null) {
            throw dangling(modifier);
        }
        return negated ? clause.map(found -> found.negate(typed.position(first.start()))) : clause;
    }

    private Optional<Clause> word(Field field) {
        boolean followsTerm = next > 0 && tokens.get(next - 1).role().endsTerm();
        QueryToken word = take();
        if (followsTerm && peek().role().startsTerm()) {
            ForeignOperators.operatorFor(word.text(), language)
                    .ifPresent(ours ->
                            warnings.add(Kind.FOREIGN_OPERATOR, word.text(), ours, typed.position(word.start())));
        }
        if (word.text().equals("!") && word.touches(peek()) && peek().role().startsTerm()) {
            throw ForeignSyntax.negation(typed.position(word.start()));
        }
        Optional<Clause> clause = leaf(word, terms.word(word, field));
        if (clause.isPresent() && word.text().endsWith(":") && word.touches(peek())) {
            // An unknown field stays with its phrase or group, so that a minus or an OR applies to both.
            return Optional.of(phraseOrGroup(field)
                    .map(value -> Clause.allOf(List.of(clause.get(), value)))
                    .orElse(clause.get()));
        }
        return clause;
    }

    private Optional<Clause> phraseOrGroup(Field field) {
        if (at(Role.PHRASE)) {
            QueryToken phrase = take();
            return leaf(phrase, terms.phrase(phrase, at(Role.DISTANCE) ? take() : null, field));
        }
        return at(Role.OPEN) ? Optional.of(group(field)) : Optional.empty();
    }

    private Optional<Clause> leaf(QueryToken token, Optional<Query> read) {
        read.ifPresent(query -> leaves.put(token, query));
        return read.map(Clause::of);
    }

    private Clause group(Field field) {
        QueryToken open = take();
        if (++depth > maxDepth) {
            throw error(Message.of("query_too_many_levels", maxDepth), open);
        }
        Optional<Clause> inner = sequence(field);
        if (take().role() != Role.CLOSE) {
            throw error(Message.of("query_bracket_not_closed"), open);
        }
        depth--;
        return inner.orElseThrow(() -> error(Message.of("query_empty_brackets"), open));
    }

    private QueryError dangling(QueryToken operator) {
        String key = switch (operator.role()) {
            case FIELD -> "query_dangling_field";
            case AT_LEAST -> "query_dangling_atleast";
            case NOT -> "query_dangling_not";
            default -> "query_dangling_operator";
        };
        return error(Message.of(key, Warnings.excerpt(operator.text())), operator);
    }

    private QueryError error(Message message, QueryToken token) {
        return new QueryError(message, typed.position(token.start()));
    }

    private boolean at(Role role) {
        return peek().role() == role;
    }

    private QueryToken peek() {
        return tokens.get(next);
    }

    private QueryToken take() {
        return tokens.get(next++);
    }
}
