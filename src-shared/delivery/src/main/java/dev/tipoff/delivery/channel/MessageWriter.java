package dev.tipoff.delivery.channel;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.store.ledger.LedgerEntry;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Map;

/** Writes for one destination of one subscriber. */
public interface MessageWriter {

    /** @param alerts those that the article matched, at least one */
    Uni<OutgoingMessage> immediate(LedgerEntry entry, Excerpt excerpt, List<Alert> alerts);

    /**
     * @param excerpts by id, for each article that the plan lists
     * @param alerts by id, for each alert that the plan names
     */
    Uni<OutgoingMessage> digest(DigestPlan plan, Map<String, Excerpt> excerpts, Map<String, Alert> alerts);
}
