package dev.tipoff.notifier.web.page;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.input.BadInput;
import java.util.Optional;

/** Addresses as the forms take and show them. */
public final class AddressField {

    private AddressField() {}

    public static Optional<EmailAddress> typed(String text) {
        try {
            return Optional.of(EmailAddress.parse(text));
        } catch (BadInput e) {
            return Optional.empty();
        }
    }

    /** Enough for its owner to know it. */
    public static String masked(EmailAddress address) {
        return address.value().charAt(0) + "•••@" + address.domain();
    }
}
