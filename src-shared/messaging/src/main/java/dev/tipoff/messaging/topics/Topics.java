package dev.tipoff.messaging.topics;

import dev.tipoff.core.install.Prefix;
import dev.tipoff.core.schedule.Window;
import jakarta.inject.Singleton;
import java.util.Optional;

/** The names of this install's topics. The channels in each service's application.properties repeat them. */
@Singleton
public class Topics {

    private final Prefix prefix;
    private final TopicSettings settings;

    Topics(Prefix prefix, TopicSettings settings) {
        this.prefix = prefix;
        this.settings = settings;
    }

    public String news() {
        return prefix.before(settings.news());
    }

    /** One group for each input topic, so that its start can be set while another topic is still being read. */
    public String newsGroup() {
        return prefix.before("tipoff-percolator-" + settings.news());
    }

    /** An empty topic, whose existence says that the place to start reading {@link #news()} has been settled. */
    public String newsStartMarker() {
        return prefix.before("tipoff-started-" + settings.news());
    }

    public String newsDeadLetter() {
        return prefix.before("news-dead-letter");
    }

    public String immediate() {
        return immediate(DeliveryQueue.MAIL);
    }

    public String immediate(DeliveryQueue queue) {
        return prefix.before(queue.topic());
    }

    /** For the part of a large fan-out that would keep other articles waiting. */
    public String bulk(DeliveryQueue queue) {
        return immediate(queue) + "-bulk";
    }

    /** The group that reads {@link #immediate(DeliveryQueue)}. */
    public String notifierGroup(DeliveryQueue queue) {
        return prefix.before("tipoff-notifier-" + queue.topic());
    }

    public String retry(DeliveryQueue queue, RetryTier tier) {
        return prefix.before(queue.topic(tier));
    }

    public String deliveryDeadLetter() {
        return prefix.before("delivery-dead-letter");
    }

    public String seen() {
        return prefix.before("seen");
    }

    public String seenDeadLetter() {
        return prefix.before("seen-dead-letter");
    }

    public String signUps() {
        return prefix.before("tipoff-sign-ups");
    }

    public String signUpRetries() {
        return prefix.before("tipoff-sign-ups-retry");
    }

    public String installState() {
        return prefix.before("tipoff-install");
    }

    public String of(Window window) {
        return prefix.before(window.name());
    }

    /** The group under which drains commit their offsets. It never has members. */
    public String drainGroup() {
        return prefix.before("tipoff-drain");
    }

    /** The window that a topic holds, if it is a window topic of this install. */
    public Optional<Window> windowOf(String topic) {
        return topic.startsWith(prefix.value())
                ? Window.parse(topic.substring(prefix.value().length()))
                : Optional.empty();
    }
}
