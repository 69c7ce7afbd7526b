package dev.tipoff.system.install;

import java.util.List;

/** A topic and the group that works it off, both named without the install's prefix. */
public record Subscription(String group, String topic) {
    public static final Subscription NEWS = new Subscription("tipoff-percolator-news", "news");
    public static final Subscription IMMEDIATE = ofNotifier("immediate");
    public static final Subscription BULK = ofNotifier("immediate-bulk");

    /** All that an article passes through on its way to an immediate mail. */
    public static final List<Subscription> OF_SERVICES =
            List.of(NEWS, IMMEDIATE, BULK, ofNotifier("retry"), ofNotifier("retry-20s"), ofNotifier("retry-5m"));
    /** All that an article passes through on its way to a webhook. */
    public static final List<Subscription> OF_WEBHOOKS = List.of(
            NEWS,
            ofNotifier("webhooks"),
            ofNotifier("webhooks-bulk"),
            ofNotifier("webhook-retry"),
            ofNotifier("webhook-retry-20s"),
            ofNotifier("webhook-retry-5m"));

    public static Subscription ofWindow(String topic) {
        return new Subscription("tipoff-drain", topic);
    }

    public static Subscription ofNotifier(String topic) {
        return new Subscription("tipoff-notifier-" + topic, topic);
    }
}
