package dev.tipoff.delivery.digest;

import dev.tipoff.messaging.records.DigestPlan.Item;
import dev.tipoff.messaging.records.DigestPlan.Tally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Chooses what a digest lists: each alert's first articles, none of them twice, and a fair share where room is short. */
record DigestSelection(List<Item> items, List<Tally> alerts) {

    /** @param articleIds in the alert's order */
    record Offer(String alertId, List<String> articleIds, Instant since, boolean overflow) {}

    static final int MOST_IN_A_SECTION = 20;

    private static final int MOST_ALERTS_NAMED = 10;

    static DigestSelection of(List<Offer> offers, int room) {
        Map<String, String> sectionOf = list(offers, MOST_IN_A_SECTION);
        for (int each = MOST_IN_A_SECTION - 1; each > 0 && sectionOf.size() > room; each--) {
            sectionOf = list(offers, each);
        }
        Map<String, List<String>> listed = new LinkedHashMap<>();
        sectionOf.entrySet().stream()
                .limit(room)
                .forEach(place -> listed.put(place.getKey(), new ArrayList<>(List.of(place.getValue()))));
        List<Tally> tallies = new ArrayList<>();
        for (Offer offer : offers) {
            int more = 0;
            for (String articleId : offer.articleIds()) {
                List<String> alertIds = listed.get(articleId);
                if (alertIds == null) {
                    more++;
                } else if (alertIds.size() < MOST_ALERTS_NAMED && !alertIds.contains(offer.alertId())) {
                    alertIds.add(offer.alertId());
                }
            }
            if (!offer.articleIds().isEmpty()) {
                tallies.add(new Tally(offer.alertId(), more, offer.since(), offer.overflow()));
            }
        }
        return new DigestSelection(
                listed.entrySet().stream()
                        .map(item -> new Item(item.getKey(), item.getValue(), 0))
                        .toList(),
                tallies);
    }

    /** The alert under which each listed article stands, if every alert lists its first so many. */
    private static Map<String, String> list(List<Offer> offers, int each) {
        Map<String, String> sectionOf = new LinkedHashMap<>();
        for (Offer offer : offers) {
            offer.articleIds().stream()
                    .limit(each)
                    .forEach(articleId -> sectionOf.putIfAbsent(articleId, offer.alertId()));
        }
        return sectionOf;
    }
}
