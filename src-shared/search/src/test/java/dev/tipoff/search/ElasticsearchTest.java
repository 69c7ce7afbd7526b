package dev.tipoff.search;

import dev.tipoff.servers.testing.TestServers;
import org.junit.jupiter.api.Nested;

class ElasticsearchTest extends SearchContract {

    @Override
    String server() {
        return TestServers.elasticsearch();
    }

    @Nested
    class Matching extends MatchingContract {
        @Override
        String server() {
            return ElasticsearchTest.this.server();
        }
    }

    @Nested
    class Operators extends OperatorContract {
        @Override
        String server() {
            return ElasticsearchTest.this.server();
        }
    }

    @Nested
    class Needs extends NeedsContract {
        @Override
        String server() {
            return ElasticsearchTest.this.server();
        }
    }

    @Nested
    class Publications extends PublicationContract {
        @Override
        String server() {
            return ElasticsearchTest.this.server();
        }
    }

    @Nested
    class Upgrade extends UpgradeContract {
        @Override
        String server() {
            return ElasticsearchTest.this.server();
        }
    }
}
