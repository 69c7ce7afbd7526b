package dev.tipoff.notifier.web.manage;

import dev.tipoff.notifier.http.Form;
import dev.tipoff.notifier.web.page.PageRequest;
import jakarta.ws.rs.core.Response;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What came of a request, which the manage page then reports in the words {@code done_NAME}. */
public enum ChangeNotice {
    CONFIRMED,
    CREATED,
    SAVED,
    MERGED,
    PAUSED,
    RESUMED,
    DELETED,
    STOPPED,
    /** Those of this publication. */
    STOPPED_HERE,
    /** The page that was acted on was out of date, or a confirmation link had been used. */
    UNCHANGED,
    /** The alert is active, and its address is suppressed. */
    NO_MAIL;

    public static Optional<ChangeNotice> of(Form query) {
        return Stream.of(values())
                .filter(done -> done.name().equalsIgnoreCase(query.get("done")))
                .findFirst();
    }

    public Response at(PageRequest request, String home) {
        return request.redirect(home + "?done=" + name().toLowerCase(Locale.ROOT));
    }

    /** A notice must not promise mail that cannot go. */
    ChangeNotice withAddress(boolean suppressed) {
        return suppressed && (this == CONFIRMED || this == CREATED || this == RESUMED) ? NO_MAIL : this;
    }

    boolean isGood() {
        return this != UNCHANGED && this != NO_MAIL;
    }
}
