package dev.tipoff.core.i18n;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The language that a reader wants pages and mail in, such as {@code de} or {@code pt-BR}. */
public record LanguageTag(String value) {
    private static final Pattern SHAPE = Pattern.compile("(?i)[a-z]{2,3}(-[a-z0-9]{1,8}){0,6}");

    /** It also takes {@code pt_BR}, and any letter case. */
    public static Optional<LanguageTag> read(String text) {
        return Optional.of(text.strip().replace('_', '-'))
                .filter(SHAPE.asMatchPredicate())
                .map(tag -> new LanguageTag(Locale.forLanguageTag(tag).toLanguageTag()));
    }

    /** @param name of the field or setting */
    public static LanguageTag parse(String name, String text) {
        return read(text)
                .orElseThrow(() -> new BadInput(
                        name + " " + Text.quote(text) + " is not a language's code, such as de or pt-BR."));
    }

    /** Itself, and then each with one part fewer: {@code pt-BR}, {@code pt}. */
    public Stream<String> withParents() {
        return Stream.iterate(value, tag -> !tag.isEmpty(), tag -> tag.substring(0, Math.max(0, tag.lastIndexOf('-'))));
    }
}
