package dev.tipoff.notifier.deadletters;

import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.notifier.deadletters.DeadLetter.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The offsets of a dead-letter topic that are neither replayed nor dismissed.
 *
 * @param topicId Kafka's id of the topic. One that is made anew counts from zero again, under another id
 * @param spans in the order of their places, none of them empty
 */
public record PendingOffsets(String topicId, List<Backlog.Span> spans) {
    /** Both lists are in the order of their places. Settled spans may overlap. */
    public static PendingOffsets of(String topicId, List<Backlog.Span> held, List<Backlog.Span> settled) {
        List<Backlog.Span> left = new ArrayList<>();
        for (Backlog.Span whole : held) {
            long from = whole.from();
            for (Backlog.Span done : settled) {
                if (done.partition().equals(whole.partition())) {
                    left.add(new Backlog.Span(whole.partition(), from, Math.min(done.from(), whole.to())));
                    from = Math.max(from, done.to());
                }
            }
            left.add(new Backlog.Span(whole.partition(), from, whole.to()));
        }
        return new PendingOffsets(
                topicId, left.stream().filter(span -> span.lag() > 0).toList());
    }

    public long count() {
        return spans.stream().mapToLong(Backlog.Span::lag).sum();
    }

    public PendingOffsets from(Place first) {
        return within(span -> span.partition().partition() > first.partition() ? span : part(span, first, span.to()));
    }

    PendingOffsets last(long wanted) {
        Deque<Backlog.Span> kept = new ArrayDeque<>();
        long missing = wanted;
        for (int i = spans.size() - 1; i >= 0 && missing > 0; i--) {
            Backlog.Span span = spans.get(i);
            kept.addFirst(new Backlog.Span(span.partition(), Math.max(span.from(), span.to() - missing), span.to()));
            missing -= span.lag();
        }
        return new PendingOffsets(topicId, List.copyOf(kept));
    }

    public PendingOffsets only(Place place) {
        return within(span -> part(span, place, Math.min(span.to(), place.offset() + 1)));
    }

    private static Backlog.Span part(Backlog.Span span, Place first, long to) {
        boolean here = span.partition().partition() == first.partition();
        return new Backlog.Span(span.partition(), here ? Math.max(span.from(), first.offset()) : to, to);
    }

    private PendingOffsets within(UnaryOperator<Backlog.Span> cut) {
        return new PendingOffsets(
                topicId, spans.stream().map(cut).filter(span -> span.lag() > 0).toList());
    }
}
