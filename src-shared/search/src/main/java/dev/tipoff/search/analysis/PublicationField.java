package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.search.client.SearchJson;
import java.util.Collection;
import java.util.List;

/** Says whose an alert or an article is. The default publication's documents lack it. */
public final class PublicationField {
    public static final String NAME = "publication";

    private PublicationField() {}

    public static ObjectNode put(ObjectNode document, Publication publication) {
        return publication.isDefault() ? document : document.put(NAME, publication.name());
    }

    public static Publication read(JsonNode source) {
        return Publication.ofStored(source.path(NAME).textValue());
    }

    /** A query for those of one publication's documents that match another. */
    public static ObjectNode within(Publication publication, JsonNode query) {
        return publication.isDefault()
                ? SearchJson.filter(List.of(query), List.of(SearchJson.exists(NAME)))
                : SearchJson.filter(List.of(SearchJson.term(NAME, publication.name()), query), List.of());
    }

    public static JsonNode anyOf(Collection<Publication> publications) {
        JsonNode all = SearchJson.object("match_all", SearchJson.object());
        return publications.isEmpty()
                ? SearchJson.not(all)
                : SearchJson.any(
                        publications.stream().map(each -> within(each, all)).toList());
    }
}
