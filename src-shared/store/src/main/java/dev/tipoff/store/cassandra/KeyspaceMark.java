package dev.tipoff.store.cassandra;

import dev.tipoff.core.stores.Store;
import dev.tipoff.core.stores.StoreMark;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

@Singleton
class KeyspaceMark implements StoreMark {

    private final Cassandra cassandra;
    private final CassandraSchema schema;

    KeyspaceMark(Cassandra cassandra, CassandraSchema schema) {
        this.cassandra = cassandra;
        this.schema = schema;
    }

    @Override
    public Store store() {
        return Store.CASSANDRA;
    }

    @Override
    public Uni<State> read() {
        return cassandra.mark();
    }

    @Override
    public Uni<Void> write(State state) {
        return schema.install()
                .chain(() -> cassandra.runText(
                        "INSERT INTO {keyspace}.store_mark (scope, state) VALUES ('all', '" + state + "')"))
                .replaceWithVoid();
    }
}
