package dev.tipoff.notifier.web.manage;

import dev.tipoff.notifier.http.Form;
import dev.tipoff.notifier.web.page.Pages;
import jakarta.ws.rs.core.Response;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A change, which the manage page then reports in the words {@code done_NAME}. */
public enum ChangeNotice {
    CONFIRMED,
    SAVED,
    PAUSED,
    RESUMED,
    DELETED,
    STOPPED;

    public static Optional<ChangeNotice> of(Form query) {
        return Stream.of(values())
                .filter(done -> done.name().equalsIgnoreCase(query.get("done")))
                .findFirst();
    }

    public Response at(String home) {
        return Pages.redirect(home + "?done=" + name().toLowerCase(Locale.ROOT));
    }
}
