package dev.tipoff.messaging.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.messaging.records.RecordJson;
import io.smallrye.mutiny.Uni;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One kind of fact in {@link InstallState}: JSON records under keys that share a prefix. Both are a stored format. */
record StateKeys<T extends Record>(String prefix, Class<T> type) {

    String key(String name) {
        return prefix + name;
    }

    Optional<T> find(Map<String, String> state, String name) {
        return Optional.ofNullable(state.get(key(name))).map(json -> RecordJson.read(json.getBytes(UTF_8), type));
    }

    Stream<String> names(Map<String, String> state) {
        return state.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> key.substring(prefix.length()))
                .sorted();
    }

    Uni<Void> put(InstallState state, String name, T value) {
        return state.put(key(name), new String(RecordJson.write(value), UTF_8));
    }
}
