package dev.tipoff.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.percolate.IndexCheck;
import dev.tipoff.servers.testing.TestServers;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** OpenSearch has the stock analysis module, so this also shows that our mappings need no plugin of ours. */
class OpenSearchTest extends SearchContract {

    @Override
    String server() {
        return TestServers.openSearch();
    }

    @Nested
    class Matching extends MatchingContract {
        @Override
        String server() {
            return OpenSearchTest.this.server();
        }
    }

    @Nested
    class Operators extends OperatorContract {
        @Override
        String server() {
            return OpenSearchTest.this.server();
        }
    }

    @Nested
    class Needs extends NeedsContract {
        @Override
        String server() {
            return OpenSearchTest.this.server();
        }
    }

    @Nested
    class Publications extends PublicationContract {
        @Override
        String server() {
            return OpenSearchTest.this.server();
        }
    }

    @Nested
    class Upgrade extends UpgradeContract {
        @Override
        String server() {
            return OpenSearchTest.this.server();
        }
    }

    /** The setting is the cluster's, and no other test uses this one meanwhile. */
    @Test
    void aClusterThatAllowsNoExpensiveQueriesIsAnOutageAndIsReported() {
        IndexCheck check = new IndexCheck(cluster, indices);
        allowExpensiveQueries(false);
        try {
            assertThatThrownBy(() -> await(check.requirePercolation())).isInstanceOf(Outage.class);
            assertThat(await(check.problems()))
                    .singleElement()
                    .asString()
                    .contains("Set search.allow_expensive_queries to true");
        } finally {
            allowExpensiveQueries(null);
        }
        assertThat(await(check.problems())).isEmpty();
    }

    @Test
    void theIndicesWithSegmentReplicationAloneAreReadFromTheirPrimaries() {
        String index = indices.feeds() + "-segments";
        await(cluster.call(
                "PUT",
                "/" + index,
                SearchJson.object("settings", SearchJson.object().put("index.replication.type", "SEGMENT"))));
        try {
            requests.clear();
            for (String each : List.of(index, indices.feeds())) {
                await(cluster.search(each, SearchJson.object()).chain(() -> cluster.get(each, List.of("any"), "name")));
            }
            assertThat(requests)
                    .filteredOn(target -> target.endsWith("preference=_primary"))
                    .map(target -> target.substring(0, target.indexOf('?')))
                    .containsExactly("/" + index + "/_search", "/" + index + "/_mget");
        } finally {
            await(cluster.call("DELETE", "/" + index));
        }
    }

    private void allowExpensiveQueries(@Nullable Boolean allowed) {
        await(cluster.call(
                "PUT",
                "/_cluster/settings",
                SearchJson.object("persistent", SearchJson.object().put("search.allow_expensive_queries", allowed))));
    }
}
