package dev.tipoff.core.fields;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What readers are told that a field is. One without a label has no control on the pages, and no line in a mail. */
public record FieldLabels(Map<String, String> byKey) {
    public static final FieldLabels NONE = new FieldLabels(Map.of());

    public static FieldLabels of(Map<String, String> byName, SiteFields declared) {
        Map<String, String> byKey = new HashMap<>();
        byName.forEach((name, label) -> byKey.put(
                declared.named(name)
                        .orElseThrow(() -> new BadInput("tipoff.field-labels." + name
                                + " labels a field that is not declared. Set tipoff.fields." + name + " to its type."))
                        .key(),
                Text.oneLine(label)));
        return new FieldLabels(Map.copyOf(byKey));
    }

    public Optional<String> of(SiteField field) {
        return Optional.ofNullable(byKey.get(field.key()));
    }
}
