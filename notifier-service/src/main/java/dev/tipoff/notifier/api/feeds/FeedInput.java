package dev.tipoff.notifier.api.feeds;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.NearMiss;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.net.FeedUrl;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.search.feeds.FeedDefinition;
import dev.tipoff.text.OneLine;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What a request says of a feed. A field that it lacks stays as it is, and one that is {@code null} gets its default. */
final class FeedInput {

    @Schema(name = "FeedFields", description = "A new feed needs a url")
    record Described(
            @Nullable String url,

            @Schema(description = "By default it is made from the title and the URL") @Nullable
            String name,

            @Nullable String title,
            @Schema(examples = "15m") @Nullable String interval,
            @Nullable String idPrefix,
            @Nullable String source,
            @Nullable String publication,
            @Nullable Boolean restricted) {}

    private static final List<String> NAMES =
            List.of("url", "name", "title", "interval", "idPrefix", "source", "publication", "restricted");

    /** A name starts its articles' ids, and is a segment of a path. */
    private static final Pattern NAME = Pattern.compile("(?!\\.+$)[A-Za-z0-9._-]{1,100}");

    private static final int LONGEST_TEXT = 200;
    private static final int LONGEST_SLUG = 40;
    private static final int NAME_DIGITS = 6;

    private final Fields fields;
    private final Set<String> given;
    private final Publications publications;

    FeedInput(JsonNode json, Publications publications) {
        this.fields = new Fields("A feed", json);
        this.given =
                json.propertyStream().map(field -> Fields.key(field.getKey())).collect(Collectors.toSet());
        this.publications = publications;
        // A misspelt "restricted" would show what is behind a paywall.
        json.fieldNames()
                .forEachRemaining(name -> NearMiss.among(NAMES, name)
                        .filter(meant -> !Fields.key(meant).equals(Fields.key(name)))
                        .ifPresent(meant -> {
                            throw new BadInput(
                                    Text.quote(name) + " is not a field of a feed. Did you mean " + meant + "?");
                        }));
    }

    static String name(String text) {
        return checked("name", text);
    }

    Optional<String> name() {
        return Optional.ofNullable(fields.line("name")).map(FeedInput::name);
    }

    /** The feed that it asks for, with the defaults for all that it leaves out. */
    FeedDefinition replacing(String name, @Nullable FeedDefinition before) {
        FeedUrl url = url(before);
        return over(new FeedDefinition(name, url, null, null, null, null, Publication.DEFAULT, false), url);
    }

    FeedDefinition changing(FeedDefinition before) {
        return over(before, has("url") ? url(before) : before.url());
    }

    /** For a feed that it names by its URL alone. Only a password changes the URL, since a file may spell it two ways. */
    FeedDefinition repeating(FeedDefinition before) {
        FeedUrl url = url(before);
        return over(before, url.uri().getRawUserInfo() == null ? before.url() : url);
    }

    /**
     * A name for a feed that it gives none. It is the same on every install, whatever other feeds there are or were.
     *
     * @param attempt from 0, for when the name is taken all the same
     */
    String madeUpName(int attempt) {
        FeedUrl url = url(null);
        String slug = slug(Optional.ofNullable(fields.line("title")).orElse(""));
        return (slug.matches(".*[a-z].*") ? slug : slug(url.host().replaceFirst("^www\\.", ""))) + "-"
                + Sha256.key(url.key(), publication().name(), Integer.toString(attempt))
                        .substring(0, NAME_DIGITS);
    }

    /** An answer's URL has its login masked, and stands for the stored one when it is sent back. */
    FeedUrl url(@Nullable FeedDefinition before) {
        String text = fields.filled("url");
        if (text == null) {
            throw new BadInput("A feed needs a url.");
        }
        FeedUrl url = FeedUrl.typed(text);
        if (!FeedUrl.MASK.equals(url.uri().getRawUserInfo())) {
            return url;
        }
        if (before == null || !before.url().masked().equals(url.value())) {
            throw new BadInput("url has " + FeedUrl.MASK + " in place of a user name and password. Give them.");
        }
        return before.url();
    }

    Publication publication() {
        return publications.of(fields);
    }

    private FeedDefinition over(FeedDefinition before, FeedUrl url) {
        return new FeedDefinition(
                before.name(),
                url,
                field("title", before.title(), title -> OneLine.of(title, LONGEST_TEXT)),
                field("interval", before.interval(), PollInterval::parse),
                field("idPrefix", before.idPrefix(), prefix -> checked("idPrefix", prefix)),
                field("source", before.source(), source -> Text.limited("source", source, LONGEST_TEXT)),
                has("publication") ? publication() : before.publication(),
                has("restricted") ? fields.flag("restricted") : before.restricted());
    }

    private <T> @Nullable T field(String name, @Nullable T before, Function<String, T> read) {
        String text = fields.line(name);
        return !has(name) ? before : text == null ? null : read.apply(text);
    }

    private boolean has(String name) {
        return given.contains(Fields.key(name));
    }

    private static String checked(String field, String text) {
        if (!NAME.matcher(text).matches()) {
            // It is not quoted, since a URL with a password is easily given in its place.
            throw new BadInput("A feed's " + field + " has up to 100 of a-z A-Z 0-9 . _ - and nothing else.");
        }
        return text;
    }

    private static String slug(String text) {
        String words = Normalizer.normalize(OneLine.of(text, LONGEST_TEXT), Normalizer.Form.NFD)
                .toLowerCase(Locale.ROOT)
                .replace("ß", "ss")
                .replaceAll("[\\p{M}'’]", "")
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
        // Feed readers use the URL where a feed has no title, and a name is no secret.
        return text.contains("://")
                ? ""
                : words.substring(0, Math.min(words.length(), LONGEST_SLUG))
                        .strip()
                        .replace(' ', '-');
    }
}
