package dev.tipoff.notifier.web.status;

import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.query.QueryCost;
import dev.tipoff.search.alerts.AlertIndex;
import io.quarkus.qute.TemplateData;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** The alerts that cost Elasticsearch the most each time that it tries them on an article. */
@Singleton
public class CostlyAlerts {
    @TemplateData
    public record Costly(AlertRow alert, long cost) {}

    private static final int LISTED = 10;
    private static final int LEAST_COST = 20;

    private final AlertIndex index;
    private final DefaultLanguage language;

    CostlyAlerts(AlertIndex index, DefaultLanguage language) {
        this.index = index;
        this.language = language;
    }

    Uni<List<Costly>> top() {
        return index.costliest(LEAST_COST, LISTED)
                .map(alerts -> alerts.stream()
                        .map(alert -> new Costly(AlertRow.of(alert), QueryCost.of(alert.parse(), language)))
                        .toList());
    }
}
