package dev.tipoff.notifier.api.subscribers;

import dev.tipoff.notifier.http.Listing;
import dev.tipoff.store.history.History;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where a page of a subscriber's history ends. */
public record DeliveryCursor(Instant at, String event) {

    static final DeliveryCursor START = new DeliveryCursor(Instant.ofEpochMilli(Long.MAX_VALUE), "");

    public static DeliveryCursor after(@Nullable String cursor) {
        return Listing.place(cursor, DeliveryCursor::parse).orElse(START);
    }

    public static String of(History.Delivery delivery) {
        return delivery.at().toEpochMilli() + " " + delivery.event();
    }

    private static DeliveryCursor parse(String text) {
        String[] parts = text.split(" ", 2);
        return new DeliveryCursor(Instant.ofEpochMilli(Long.parseLong(parts[0])), parts[1]);
    }
}
