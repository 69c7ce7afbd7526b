package dev.tipoff.messaging.state;

import dev.tipoff.core.stores.Store;
import dev.tipoff.core.stores.StoreMark;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

@Singleton
class KafkaMark implements StoreMark {

    private static final String KEY = "store.mark";

    private final InstallState state;

    KafkaMark(InstallState state) {
        this.state = state;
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
        return state.put(KEY, next.name());
    }
}
