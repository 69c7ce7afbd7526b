package dev.tipoff.search;

import dev.tipoff.servers.testing.TestServers;

class ElasticsearchTest extends SearchContract {

    @Override
    String server() {
        return TestServers.elasticsearch();
    }
}
