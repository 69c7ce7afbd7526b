package dev.tipoff.core.query;

import dev.tipoff.core.query.Query.Scope;
import dev.tipoff.core.query.QueryToken.Role;
import dev.tipoff.core.query.Warnings.Kind;
import dev.tipoff.text.forms.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Groups one query's tokens.
 *
 * <pre>
 * sequence = options { [AND] options }
 * options  = operand { OR operand }
 * operand  = { NOT | field: } ( word | phrase [~distance] | "(" sequence ")" )
 * </pre>
 *
 * An operand is empty when analysis would keep nothing of it. A sequence leaves those out; an operator refuses them.
 */
final class Grammar {
    private final TypedText typed;
    private final Warnings warnings;
    private final List<QueryToken> tokens;
    private final Terms terms;
    private final @Nullable Language language;
    private final int maxDepth;
    private int next;
    private int depth;

    Grammar(
            TypedText typed,
            QueryLimits limits,
            GrammarVersion version,
            @Nullable Language language,
            Warnings warnings) {
        this.language = language;
        this.typed = typed;
        this.warnings = warnings;
        this.tokens = Lexer.tokens(typed, warnings);
        this.terms = new Terms(typed, limits.terms(), version, warnings);
        this.maxDepth = limits.depth();
    }

    Query query() {
        Optional<Clause> whole = sequence(new Field.Text(Scope.ANYWHERE));
        if (at(Role.CLOSE)) {
            throw error("This bracket closes nothing. Remove it, or add the opening one.", peek());
        }
        Clause clause = whole.orElseThrow(
                () -> new QueryError("There is nothing to search for. Type at least one word or number.", null));
        if (clause.negated()) {
            throw new QueryError(
                    "This would match articles merely for lacking something. "
                            + "Add a word that they must contain, without OR: news -sport.",
                    clause.position());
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
            Optional<Clause> operand = operand(field);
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
            throw error(
                    "AND and OR together can be read in two ways. Add brackets: (a AND b) OR c, or a AND (b OR c).",
                    firstAnd.start() > firstOr.start() ? firstAnd : firstOr);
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
            options.add(operand(field).orElseThrow(() -> dangling(or)));
        }
        Clause any = Clause.anyOf(options);
        if (any.negated()) {
            warnings.add(Kind.EXCLUDED_OPTION, any.position());
        }
        return any;
    }

    private Optional<Clause> operand(Field outer) {
        QueryToken first = peek();
        QueryToken modifier = null;
        Field field = outer;
        boolean negated = false;
        while (at(Role.NOT) || at(Role.FIELD)) {
            modifier = take();
            if (modifier.role() == Role.NOT) {
                negated = !negated;
            } else {
                field = Field.named(modifier.text());
            }
        }
        Optional<Clause> clause = at(Role.WORD) ? word(field) : phraseOrGroup(field);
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
        Optional<Clause> clause = terms.word(word, field).map(Clause::of);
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
            return terms.phrase(phrase, at(Role.DISTANCE) ? take() : null, field)
                    .map(Clause::of);
        }
        return at(Role.OPEN) ? Optional.of(group(field)) : Optional.empty();
    }

    private Clause group(Field field) {
        QueryToken open = take();
        if (++depth > maxDepth) {
            throw error("The query is past the limit of " + maxDepth + " levels of brackets. Remove some.", open);
        }
        Optional<Clause> inner = sequence(field);
        if (take().role() != Role.CLOSE) {
            throw error("This bracket is never closed. Add the closing one, or remove it.", open);
        }
        depth--;
        return inner.orElseThrow(() -> error("There is nothing to search for in these brackets. Remove them.", open));
    }

    private QueryError dangling(QueryToken operator) {
        String text = Warnings.excerpt(operator.text());
        return error(
                switch (operator.role()) {
                    case FIELD -> "“" + text + ":” needs something after it. Add that, or remove the colon.";
                    case NOT -> "“" + text + "” needs something to exclude after it. Add that, or remove it.";
                    default ->
                        "“" + text + "” needs a term on each side. Add one, or put it in quotes if it is a word.";
                },
                operator);
    }

    private QueryError error(String message, QueryToken token) {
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
