package dev.tipoff.percolator.feeds.items;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.tipoff.search.feeds.FeedSnapshot;
import dev.tipoff.search.feeds.ItemFingerprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the earlier item that each item of a reading is, so that it keeps its id. No id goes to two items. */
final class ItemMatcher {

    private record Earlier(String articleId, ItemFingerprint print, boolean gone) {}

    private record Candidate(String articleId, SameItemRule.Pair pair) {}

    private final List<PresentItem> items;
    private final Map<String, String> idsByKey = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    private final Set<String> usedIds;
    private final Set<String> usedOwnIds;

    /** @param shared the items of other feeds with the same id prefix */
    ItemMatcher(List<PresentItem> reading, List<FeedSnapshot.Item> before, List<FeedSnapshot.Item> shared) {
        Map<String, String> known = before.stream()
                .collect(toMap(FeedSnapshot.Item::key, FeedSnapshot.Item::articleId, (one, other) -> one));
        // An item keeps its id when another with the same link or guid comes or goes.
        reading.forEach(item -> Optional.ofNullable(known.get(item.key())).ifPresent(id -> assign(item, id)));
        this.items = withoutRepeats(reading);
        List<Earlier> own = fingerprinted(before);
        List<Earlier> others = fingerprinted(shared);
        this.usedIds = own.stream().map(Earlier::articleId).collect(toSet());
        this.usedOwnIds = Stream.concat(own.stream(), others.stream())
                .map(item -> item.print().ownId())
                .collect(toSet());

        IdAndHashMatcher byIdAndHash = new IdAndHashMatcher(before, items);
        unmatched().filter(item -> byIdAndHash.has(newId(item))).forEach(item -> assign(item, newId(item)));
        Stream.of(SameItemRule.values()).forEach(rule -> apply(rule, own));
        unmatched().forEach(item -> byIdAndHash.idsOf(item).forEach(id -> assign(item, id)));
        Stream.of(SameItemRule.values()).filter(SameItemRule::crossesFeeds).forEach(rule -> apply(rule, others));
    }

    /** Those of the reading, in its order, without any that only repeats another. */
    List<PresentItem> items() {
        return items;
    }

    Optional<String> earlierId(PresentItem item) {
        return Optional.ofNullable(idsByKey.get(item.key()));
    }

    /** For an item that is no earlier one: its own id, unless another item has or had that. */
    String newId(PresentItem item) {
        String own = item.article().id();
        return taken.contains(own)
                        || usedIds.contains(own)
                        || usedOwnIds.contains(item.print().ownId())
                ? item.idByKey()
                : own;
    }

    private void apply(SameItemRule rule, List<Earlier> earlier) {
        if (unmatched().findAny().isEmpty()) {
            return;
        }
        Function<ItemFingerprint, List<String>> signature = rule::signature;
        Map<List<String>, Long> present =
                items.stream().map(PresentItem::print).collect(groupingBy(signature, counting()));
        Map<List<String>, List<Earlier>> past = earlier.stream().collect(groupingBy(signature.compose(Earlier::print)));
        List<Candidate> candidates = new ArrayList<>();
        unmatched().forEach(item -> {
            List<String> own = rule.signature(item.print());
            List<Earlier> same = past.getOrDefault(own, List.of());
            if (!own.get(0).isEmpty()
                    && present.getOrDefault(own, 0L) == 1
                    && !same.isEmpty()
                    && (rule.takesLatest()
                            || same.stream().map(Earlier::articleId).distinct().count() == 1)) {
                Earlier latest = same.get(0);
                candidates.add(
                        new Candidate(latest.articleId(), new SameItemRule.Pair(latest.print(), latest.gone(), item)));
            }
        });
        candidates.stream()
                .filter(candidate -> rule.holds(candidate.pair(), candidates.size()))
                .forEach(candidate -> assign(candidate.pair().item(), candidate.articleId()));
    }

    private void assign(PresentItem item, String id) {
        if (!idsByKey.containsKey(item.key()) && taken.add(id)) {
            idsByKey.put(item.key(), id);
        }
    }

    private Stream<PresentItem> unmatched() {
        return items.stream().filter(item -> !idsByKey.containsKey(item.key()));
    }

    /** A feed may list one item twice, in two forms. */
    private List<PresentItem> withoutRepeats(List<PresentItem> reading) {
        Function<PresentItem, String> content =
                item -> item.print().bareName() + SameItemRule.OTHER_GUID.signature(item.print());
        Set<String> listed = new HashSet<>();
        reading.stream()
                .filter(item -> idsByKey.containsKey(item.key()))
                .forEach(item -> listed.add(content.apply(item)));
        return reading.stream()
                .filter(item -> idsByKey.containsKey(item.key()) || listed.add(content.apply(item)))
                .toList();
    }

    private static List<Earlier> fingerprinted(List<FeedSnapshot.Item> items) {
        return items.stream()
                .flatMap(item -> Stream.ofNullable(item.fingerprint())
                        .map(print -> new Earlier(item.articleId(), print, item.gone())))
                .toList();
    }
}
