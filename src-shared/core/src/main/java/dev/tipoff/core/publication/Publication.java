package dev.tipoff.core.publication;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.install.InstallSettings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names a brand. An alert matches the articles of its own publication, and no others. */
public record Publication(String name) {
    /** That of whatever names none. */
    public static final Publication DEFAULT = new Publication("default");

    /** Reads back what {@link #stored()} gave. */
    public static Publication ofStored(@Nullable String name) {
        return name == null || name.isEmpty() ? DEFAULT : new Publication(name);
    }

    /** For the commands, which pass a name on for the install to judge. */
    public static Publication asGiven(Fields fields) {
        JsonNode name = fields.get("publication");
        return name == null || name.isContainerNode() ? DEFAULT : ofStored(Text.oneLine(name.asText()));
    }

    public boolean isDefault() {
        return equals(DEFAULT);
    }

    /** Nothing for the default, as in all that was stored before there were others. */
    public @Nullable String stored() {
        return isDefault() ? null : name;
    }

    /** The full name of one of its settings. */
    public String setting(String key) {
        return "tipoff.publications." + name + "." + key;
    }

    /** Nothing for the default of an install that declares no publications. */
    public Optional<PublicationSettings> settingsIn(InstallSettings install) {
        return Optional.ofNullable(install.publications().get(name));
    }
}
