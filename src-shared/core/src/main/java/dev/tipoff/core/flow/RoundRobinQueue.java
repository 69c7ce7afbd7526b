package dev.tipoff.core.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** A queue in which groups take turns, and each group's items keep their order. It is not safe to share between threads. */
public final class RoundRobinQueue<T> {
    private final Map<String, Queue<T>> groups = new LinkedHashMap<>();

    public void add(String group, T item) {
        groups.computeIfAbsent(group, any -> new ArrayDeque<>()).add(item);
    }

    public boolean isEmpty() {
        return groups.isEmpty();
    }

    /** The groups that have items, from the one whose turn it is. */
    public Set<String> groups() {
        return Collections.unmodifiableSet(groups.keySet());
    }

    public int size(String group) {
        return requireNonNull(groups.get(group)).size();
    }

    public T remove() {
        return remove(groups.keySet().iterator().next(), 1).get(0);
    }

    /** Takes a group's next items, at most so many. That was its turn. */
    public List<T> remove(String group, int most) {
        Queue<T> queue = requireNonNull(groups.remove(group));
        List<T> items = new ArrayList<>();
        while (items.size() < most && !queue.isEmpty()) {
            items.add(queue.remove());
        }
        if (!queue.isEmpty()) {
            groups.put(group, queue);
        }
        return items;
    }
}
