package dev.tipoff.search.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.stores.Store;
import dev.tipoff.core.stores.StoreMark;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.function.Supplier;

/** The marks of the indices that cannot be made again. Each is in its index's {@code _meta}. */
@Singleton
class IndexMarks {

    private record IndexMark(Store store, Elasticsearch cluster, String alias, Supplier<Uni<Void>> create)
            implements StoreMark {

        @Override
        public Uni<State> read() {
            return cluster.call("GET", "/" + alias + "/_mapping?ignore_unavailable=true&filter_path=*.mappings._meta")
                    .map(found -> State.parse(found.findPath("storeMark").asText()));
        }

        @Override
        public Uni<Void> write(State state) {
            JsonNode meta = SearchJson.object("_meta", SearchJson.object().put("storeMark", state.name()));
            return create.get()
                    .chain(() -> cluster.call("PUT", "/" + alias + "/_mapping", meta))
                    .replaceWithVoid();
        }
    }

    @Produces
    @Singleton
    static StoreMark articles(Elasticsearch cluster, Indices indices) {
        return new IndexMark(Store.ARTICLES, cluster, indices.articles(), indices::createArticles);
    }

    @Produces
    @Singleton
    static StoreMark feeds(Elasticsearch cluster, Indices indices) {
        return new IndexMark(Store.FEEDS, cluster, indices.feeds(), indices::createFeeds);
    }
}
