package dev.tipoff.notifier.web.page;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.delivery.brand.Words;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An address as the forms take and show it.
 *
 * @param error why there is none, or an empty text
 */
public record AddressField(Optional<EmailAddress> address, String error) {
    /** Of anything less, an example says more than the cause. */
    private static final Pattern LOOKS_WHOLE = Pattern.compile("@[^@.]*+\\.");

    public static AddressField typed(String text, Words words) {
        try {
            return new AddressField(Optional.of(EmailAddress.parse(text)), "");
        } catch (BadInput e) {
            return new AddressField(
                    Optional.empty(),
                    LOOKS_WHOLE.matcher(text).find() ? sentence(words.say(e.wording())) : words.say("error_email"));
        }
    }

    /** The API's messages start with the name of a field. */
    public static String sentence(String message) {
        return message.substring(0, 1).toUpperCase(Locale.ROOT) + message.substring(1);
    }

    /** Enough for its owner to know it. */
    public static String masked(EmailAddress address) {
        return address.value().charAt(0) + "•••@" + address.domain();
    }
}
