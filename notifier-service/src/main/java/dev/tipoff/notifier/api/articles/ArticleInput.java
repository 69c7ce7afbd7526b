package dev.tipoff.notifier.api.articles;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.notifier.api.Values.OneOrMore;
import dev.tipoff.notifier.api.Values.TextOrNumber;
import dev.tipoff.notifier.api.Values.Timestamp;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Describes what {@code ArticleJson} reads. */
@Schema(
        name = "Article",
        description = "It needs a title, unless it is retracted, and an id, unless it is only previewed")
public record ArticleInput(
        @Nullable TextOrNumber id,
        @Nullable String title,

        @Schema(description = "A name of tipoff.publications") @Nullable
        String publication,

        @Nullable String body,

        @Schema(description = "Stands in for body") @Nullable
        String bodyHtml,

        @Nullable String summary,
        @Nullable OneOrMore category,
        @Nullable OneOrMore tags,
        @Nullable OneOrMore authors,
        @Nullable String language,
        @Nullable String source,
        @Nullable String url,

        @Schema(description = "Where the story first stood. Default: url") @Nullable
        String canonicalUrl,

        @Schema(description = "Shared by the articles that are one story") @Nullable
        TextOrNumber storyId,

        @Schema(description = "It passes quiet hours and the burst limit") @Nullable
        Boolean urgent,

        @Nullable Timestamp publishedDate,

        @Schema(description = "Orders the versions of an article") @Nullable
        Timestamp updatedDate,

        @Schema(
                type = SchemaType.OBJECT,
                implementation = Object.class,
                description = "The site's own fields by name, each one value or a list")
        @Nullable
        ObjectNode fields,

        @Schema(description = "The body is matched and never shown") @Nullable
        Boolean restricted,

        @Schema(description = "It is indexed and alerts nobody") @Nullable
        Boolean silent,

        @Nullable Boolean retracted) {}
