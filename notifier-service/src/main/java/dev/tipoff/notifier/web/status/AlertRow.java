package dev.tipoff.notifier.web.status;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import org.jspecify.annotations.Nullable;

/**
 * An alert as the operators' pages show it. A webhook's URL can be a credential, so it is left out.
 *
 * @param name absent where the query serves as the name
 */
@TemplateData
public record AlertRow(
        String id,
        String subscriberId,
        @Nullable String name,
        String query,
        String frequency,
        String destination,
        String status,
        @Nullable String publication) {

    static AlertRow of(Alert alert) {
        return new AlertRow(
                alert.id(),
                alert.subscriberId(),
                alert.name() == null ? null : ArticleView.label(alert),
                OneLine.of(alert.query(), 200),
                alert.schedule().frequency().label(),
                alert.destination().kind().label(),
                alert.status().label(),
                alert.publication().stored());
    }

    public String subscriberLink() {
        return SubscriberPage.link(subscriberId);
    }
}
