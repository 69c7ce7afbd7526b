package dev.tipoff.core.publication;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Those that the settings declare. The default exists whether or not it is among them. */
public record Publications(Set<Publication> declared) {
    public static final Publications NONE = new Publications(Set.of());

    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,29}");

    public static Publications of(Collection<String> names) {
        for (String name : names) {
            if (!NAME.matcher(name).matches()) {
                throw new BadInput("tipoff.publications." + name + " has no valid name. Use up to 30 of a-z 0-9 _ -");
            }
        }
        return new Publications(names.stream().map(Publication::new).collect(Collectors.toUnmodifiableSet()));
    }

    /** The default, and then the others by their names. */
    public List<Publication> all() {
        return Stream.concat(
                        Stream.of(Publication.DEFAULT),
                        declared.stream().sorted(Comparator.comparing(Publication::name)))
                .distinct()
                .toList();
    }

    public boolean areDeclared() {
        return !declared.isEmpty();
    }

    /** That of an article, an alert or a preview. Where none is declared, the field is not even read. */
    public Publication of(Fields fields) {
        return given(fields).orElse(Publication.DEFAULT);
    }

    public Optional<Publication> given(Fields fields) {
        return areDeclared() ? given(fields.line("publication")) : Optional.empty();
    }

    /**
     * Nothing where the name is absent or blank, or no publication is declared.
     *
     * @throws BadInput for a name that is not known
     */
    public Optional<Publication> given(@Nullable String name) {
        return name == null || name.isBlank() || !areDeclared()
                ? Optional.empty()
                : Optional.of(find(name).orElseThrow(() -> unknown(name)));
    }

    /** In any letter case. */
    public Optional<Publication> find(String name) {
        return Optional.of(new Publication(name.strip().toLowerCase(Locale.ROOT)))
                .filter(named -> named.isDefault() || declared.contains(named));
    }

    public BadInput unknown(String name) {
        return new BadInput("publication " + Text.quote(name) + " is not in tipoff.publications. Use one of: "
                + all().stream().map(Publication::name).collect(Collectors.joining(", ")) + ".");
    }
}
