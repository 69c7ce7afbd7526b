package dev.tipoff.core.query;

import dev.tipoff.core.fields.FieldType;
import dev.tipoff.core.fields.SiteField;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.query.Query.Facet;
import dev.tipoff.core.query.Query.Scope;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names that stand before a colon in one query. */
record FieldNames(GrammarVersion version, SiteFields own) {
    private static final Pattern LABEL = Pattern.compile("(" + SiteField.NAME + "):");

    private static final List<String> FACETS =
            Arrays.stream(Facet.values()).map(Facet::label).toList();

    /** The name, if a field's label starts here. */
    Optional<String> at(String text, int index) {
        Matcher label = LABEL.matcher(text).region(index, text.length());
        return label.lookingAt()
                ? Optional.of(label.group(1))
                        .filter(name -> named(name, Field.ANYWHERE).isPresent())
                : Optional.empty();
    }

    /** {@code title:}, {@code case:} and {@code list:} add to the field that they stand in, and any other replaces it. */
    Optional<Field> named(String typed, Field outer) {
        String name = typed.toLowerCase(Locale.ROOT);
        Field.Text text = (Field.Text) (outer instanceof Field.Text ? outer : Field.ANYWHERE);
        if (FACETS.contains(name)) {
            return Optional.of(new Field.Whole(name));
        }
        if (!version.hasOperators() && !name.equals("title")) {
            return Optional.empty();
        }
        return switch (name) {
            case "title", "intitle" -> Optional.of(new Field.Text(Scope.TITLE, text.cased()));
            case "case" -> Optional.of(new Field.Text(text.scope(), true));
            case "list" -> Optional.of(outer instanceof Field.Listed ? outer : new Field.Listed(outer));
            case Query.Value.SITE -> Optional.of(new Field.Whole(name));
            default ->
                own.named(name)
                        .map(field -> field.type() == FieldType.KEYWORD
                                ? new Field.Whole(field.name())
                                : new Field.Typed(field));
        };
    }

    /** For a message. */
    static String listed(SiteFields declared) {
        return Stream.of(
                        Stream.of("title"),
                        FACETS.stream(),
                        Stream.of(Query.Value.SITE),
                        declared.all().stream().map(SiteField::name))
                .flatMap(names -> names)
                .collect(Collectors.joining(", "));
    }
}
