package dev.tipoff.bench.matching;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.bench.matching.PlainArticle.Span;
import dev.tipoff.bench.workload.AlertSet;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.SearchSpec;
import dev.tipoff.bench.workload.SearchSpec.Part;
import dev.tipoff.text.tokens.Token;
import dev.tipoff.text.tokens.Tokenizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Tries every alert on an article. It shares with Tipoff how a text is cut into words, and their forms, and nothing else. */
final class PlainEvaluation implements Baseline {
    private static final double EARTH_RADIUS_METRES = 6_371_008.8;

    /** Elasticsearch keeps a place to about a centimetre, so this close to a circle's edge either answer is right. */
    private static final double EDGE_METRES = 0.02;

    /** Where a part of a query stands in an article. */
    private interface Finder {
        List<Span> in(PlainArticle article);
    }

    private final AlertSet alerts;
    private final List<Predicate<PlainArticle>> conditions;

    PlainEvaluation(AlertSet alerts) {
        this.alerts = alerts;
        Map<Part, Predicate<PlainArticle>> known = new HashMap<>();
        this.conditions = alerts.searches().stream()
                .map(search -> search.parts().stream()
                        .map(part -> known.computeIfAbsent(part, this::condition))
                        .reduce(Predicate::and)
                        .orElseThrow())
                .toList();
    }

    @Override
    public List<Hit> match(NumberedArticle article) {
        PlainArticle plain = new PlainArticle(article.json());
        return IntStream.range(0, conditions.size())
                .filter(reader -> conditions.get(reader).test(plain))
                .mapToObj(reader -> new Hit(article.number(), reader))
                .toList();
    }

    @Override
    public boolean decides(NumberedArticle article, int reader) {
        return alerts.searches().get(reader).parts().stream()
                .noneMatch(part -> part instanceof SearchSpec.Within circle
                        && Math.abs(metresOutside(
                                        circle, article.json().path("fields").path(circle.field())))
                                < EDGE_METRES);
    }

    @Override
    public int fewestArticles() {
        return 100;
    }

    /** Every listing has each of the fields, with one value. */
    private Predicate<PlainArticle> condition(Part part) {
        if (part instanceof SearchSpec.Without without) {
            return condition(without.excluded()).negate();
        }
        if (part instanceof SearchSpec.Either either) {
            return either.options().stream()
                    .map(this::condition)
                    .reduce(Predicate::or)
                    .orElseThrow();
        }
        if (part instanceof SearchSpec.InList listed) {
            List<Predicate<PlainArticle>> terms = entries(listed.list()).stream()
                    .map(entry ->
                            condition(entry.contains(" ") ? new SearchSpec.Phrase(entry) : new SearchSpec.Word(entry)))
                    .toList();
            return article -> terms.stream().anyMatch(term -> term.test(article));
        }
        if (part instanceof SearchSpec.Site site) {
            return article ->
                    article.source().equals(site.domain()) || article.source().endsWith("." + site.domain());
        }
        if (part instanceof SearchSpec.SourceInList listed) {
            Set<String> sources = Set.copyOf(entries(listed.list()));
            return article -> sources.contains(article.source());
        }
        if (part instanceof SearchSpec.Value value) {
            return article -> article.field(value.field()).asText().equals(value.value());
        }
        if (part instanceof SearchSpec.Range range) {
            int least = requireNonNullElse(range.least(), Integer.MIN_VALUE);
            int most = requireNonNullElse(range.most(), Integer.MAX_VALUE);
            return article -> {
                double number = article.field(range.field()).asDouble();
                return least <= number && number <= most;
            };
        }
        if (part instanceof SearchSpec.Day bound) {
            String day = bound.day().toString();
            return article -> (article.field(bound.field()).asText().compareTo(day) > 0) == bound.after();
        }
        if (part instanceof SearchSpec.Within circle) {
            return article -> metresOutside(circle, article.field(circle.field())) <= 0;
        }
        if (part instanceof SearchSpec.InTitle inTitle) {
            Finder finder = finder(inTitle.part());
            return article ->
                    finder.in(article).stream().anyMatch(span -> span.field().equals(PlainArticle.TITLE));
        }
        if (part instanceof SearchSpec.AtLeast atLeast) {
            Finder finder = finder(atLeast.counted());
            return article -> countApart(finder.in(article)) >= atLeast.count();
        }
        if (part instanceof SearchSpec.Near near) {
            Finder left = finder(near.left());
            Finder right = finder(near.right());
            return article -> left.in(article).stream()
                    .anyMatch(one -> right.in(article).stream()
                            .anyMatch(other -> follows(one, other, near.gap())
                                    || (!near.ordered() && follows(other, one, near.gap()))));
        }
        Finder finder = finder(part);
        return article -> !finder.in(article).isEmpty();
    }

    /** A word is found in any of its forms, and all else by its spelling. */
    private Finder finder(Part part) {
        if (part instanceof SearchSpec.Word word) {
            return sequence(word.text(), PlainArticle::forms);
        }
        if (part instanceof SearchSpec.Cased cased) {
            return sequence(cased.text(), word -> List.of(PlainArticle.cased(word, cased.text())));
        }
        if (part instanceof SearchSpec.Either either) {
            return anyOf(either.options());
        }
        if (part instanceof SearchSpec.Phrase
                || part instanceof SearchSpec.Prefix
                || part instanceof SearchSpec.Suffix) {
            String text = part.typed();
            return sequence(
                    text,
                    word -> List.of((text.startsWith("*", word.start() - 1) ? "*" : "")
                            + word.spelling()
                            + (text.startsWith("*", word.end()) ? "*" : "")));
        }
        throw new IllegalArgumentException(part.typed() + " has no place in a text");
    }

    private Finder anyOf(List<Part> options) {
        List<Finder> finders = options.stream().map(this::finder).toList();
        return article -> {
            List<Span> found = new ArrayList<>();
            finders.forEach(finder -> found.addAll(finder.in(article)));
            return found;
        };
    }

    /** The text's words, one right after another in one paragraph. */
    private static Finder sequence(String text, Function<Token, List<String>> termsOf) {
        return Tokenizer.tokens(text).stream()
                .map(termsOf)
                .<Finder>map(terms -> article -> {
                    List<Span> found = new ArrayList<>();
                    terms.forEach(term -> article.find(term).forEach(found::add));
                    return found;
                })
                .reduce((start, next) -> article -> {
                    List<Span> found = new ArrayList<>();
                    for (Span one : start.in(article)) {
                        for (Span other : next.in(article)) {
                            if (one.paragraph() == other.paragraph() && follows(one, other, 0)) {
                                found.add(new Span(one.field(), one.paragraph(), one.first(), other.last()));
                            }
                        }
                    }
                    return found;
                })
                .orElse(article -> List.of());
    }

    /** In the same field, with no word shared and at most so many between. */
    private static boolean follows(Span one, Span other, int gap) {
        int between = other.first() - one.last() - 1;
        return one.field().equals(other.field()) && between >= 0 && between <= gap;
    }

    /** The most that can be chosen so that no two share a word. */
    private static int countApart(List<Span> spans) {
        List<Span> byEnd = new ArrayList<>(spans);
        byEnd.sort(Comparator.comparingInt(Span::last));
        int count = 0;
        int taken = -1;
        for (Span span : byEnd) {
            if (span.first() > taken) {
                count++;
                taken = span.last();
            }
        }
        return count;
    }

    /** By the haversine formula. Negative inside the circle. */
    private static double metresOutside(SearchSpec.Within circle, JsonNode place) {
        double lat = Math.toRadians(place.path("lat").asDouble());
        double centre = Math.toRadians(circle.lat());
        double north = Math.sin((lat - centre) / 2);
        double east = Math.sin(Math.toRadians(place.path("lon").asDouble() - circle.lon()) / 2);
        double haversine = north * north + Math.cos(lat) * Math.cos(centre) * east * east;
        return 2 * EARTH_RADIUS_METRES * Math.asin(Math.sqrt(haversine)) - 1000.0 * circle.kilometres();
    }

    private List<String> entries(String list) {
        return requireNonNull(alerts.lists().get(list));
    }
}
