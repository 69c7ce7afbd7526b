package dev.tipoff.notifier.bounces;

import dev.tipoff.delivery.channel.mail.Diagnosis;
import java.util.List;
import java.util.stream.Stream;

/**
 * A returned mail or a provider's event, classified. Nothing in it is proved yet.
 *
 * @param words what the verdict rests on
 * @param recipients whom it says that it is about, where it has a field for that
 */
public record BounceReport(BounceVerdict verdict, String words, List<String> recipients, MailTraces traces) {

    public static final BounceReport NONE = new BounceReport(BounceVerdict.NONE, "", List.of(), MailTraces.in(""));

    /** The words as they are kept. */
    public String detail() {
        return Diagnosis.quote(
                words,
                Stream.concat(recipients.stream(), traces.addresses().stream().limit(1))
                        .toList());
    }
}
