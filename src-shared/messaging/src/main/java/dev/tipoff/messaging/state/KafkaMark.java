package dev.tipoff.messaging.state;

import dev.tipoff.core.stores.Store;
import dev.tipoff.core.stores.StoreMark;
import dev.tipoff.messaging.topics.TopicSchema;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

@Singleton
class KafkaMark implements StoreMark {

    private static final String KEY = "store.mark";

    private final InstallState state;
    private final TopicSchema schema;

    KafkaMark(InstallState state, TopicSchema schema) {
        this.state = state;
        this.schema = schema;
    }

    @Override
    public Store store() {
        return Store.KAFKA;
    }

    @Override
    public Uni<State> read() {
        return state.all().map(all -> State.parse(all.getOrDefault(KEY, "")));
    }

    @Override
    public Uni<Void> write(State next) {
        return schema.install().chain(() -> state.put(KEY, next.name()));
    }
}
