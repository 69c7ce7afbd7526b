package dev.tipoff.notifier.bounces.providers;

import dev.tipoff.delivery.channel.mail.Diagnosis;
import dev.tipoff.notifier.bounces.BounceReport;
import dev.tipoff.notifier.bounces.BounceVerdict;
import dev.tipoff.notifier.bounces.MailTraces;
import java.util.List;

/**
 * What all providers' events have.
 *
 * @param words the receiving server's, or else the provider's own
 */
record ProviderEvent(String recipient, String status, String words, MailTraces traces) {

    BounceReport as(BounceVerdict verdict) {
        return new BounceReport(verdict, words, recipient.isEmpty() ? List.of() : List.of(recipient), traces);
    }

    /** Providers call a block of the sender a hard bounce too. So their verdict counts only where the words name no cause. */
    BounceReport failed(BounceVerdict providers) {
        return as(BounceVerdict.ofFailure(Diagnosis.of(status, words), providers));
    }
}
