package dev.tipoff.notifier.web.editor;

import static dev.tipoff.notifier.web.editor.AlertForm.choice;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertOptions.DigestSort;
import dev.tipoff.core.alert.AlertOptions.Similar;
import dev.tipoff.core.schedule.QuietHours;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.notifier.http.Form;
import io.quarkus.qute.TemplateData;
import java.time.LocalTime;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of an alert's form that is folded away. It holds the times of quiet hours also while they are off. */
public record MoreOptions(Similar similar, DigestSort sort, boolean quiet, LocalTime quietFrom, LocalTime quietTo) {
    /** As a template sees them. */
    @TemplateData
    public record Controls(
            boolean open,
            List<FormChoices.Choice> similar,
            List<FormChoices.Choice> sort,
            boolean quiet,
            List<FormChoices.Choice> quietFrom,
            List<FormChoices.Choice> quietTo) {}

    static final MoreOptions OF_NEW_ALERT =
            new MoreOptions(Similar.ONCE, DigestSort.NEWEST, false, LocalTime.of(22, 0), AlertForm.MORNING);

    static MoreOptions of(Alert alert) {
        QuietHours hours = alert.schedule().quietHours();
        return new MoreOptions(
                alert.options().similar(),
                alert.options().sort(),
                hours != null,
                hours == null ? OF_NEW_ALERT.quietFrom : hours.from(),
                hours == null ? OF_NEW_ALERT.quietTo : hours.to());
    }

    /** What the form lacks stays as it is: a brand's own template may not have these controls. */
    MoreOptions changedBy(Form form) {
        boolean hasHours = !form.get("quietFrom").isEmpty();
        return new MoreOptions(
                choice(Similar.values(), form.get("similar"), similar),
                choice(DigestSort.values(), form.get("sort"), sort),
                hasHours ? !form.get("quiet").isEmpty() : quiet,
                hasHours ? LocalTime.parse(form.get("quietFrom")) : quietFrom,
                hasHours ? LocalTime.parse(form.get("quietTo")) : quietTo);
    }

    boolean lacksQuietSpan() {
        return quiet && quietFrom.equals(quietTo);
    }

    @Nullable
    QuietHours quietHours() {
        return quiet ? new QuietHours(quietFrom, quietTo) : null;
    }

    AlertOptions options() {
        return new AlertOptions(similar, sort, AlertOptions.DEFAULT.webhookFormat());
    }

    Controls controls(Words words) {
        return new Controls(
                !equals(OF_NEW_ALERT),
                FormChoices.of(new Similar[] {Similar.ONCE, Similar.ALL}, words, "similar", "similar", Set.of(similar)),
                FormChoices.of(DigestSort.values(), words, "sort", "sort", Set.of(sort)),
                quiet,
                FormChoices.times(quietFrom),
                FormChoices.times(quietTo));
    }
}
