package dev.tipoff.search;

import dev.tipoff.servers.testing.TestServers;

/** OpenSearch has the stock analysis module, so this also shows that our mappings need no plugin of ours. */
class OpenSearchTest extends SearchContract {

    @Override
    String server() {
        return TestServers.openSearch();
    }
}
