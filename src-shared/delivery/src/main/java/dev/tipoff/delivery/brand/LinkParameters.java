package dev.tipoff.delivery.brand;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.schedule.Frequency;
import java.util.List;
import java.util.regex.Pattern;

/** Campaign parameters for the links to articles in mail. They are the same for every reader, so they track nobody. */
public record LinkParameters(List<String> pairs) {
    static final LinkParameters NONE = new LinkParameters(List.of());

    private static final String FREQUENCY = "{frequency}";
    private static final Pattern PAIR = Pattern.compile("[\\w.~-]+=([\\w.~+,:/-]|%\\p{XDigit}{2})*");

    static LinkParameters of(LayeredBrand.Setting<String> setting, Publication publication) {
        List<String> pairs = List.of(setting.value()
                .strip()
                .replaceFirst("^[?&]", "")
                .replace("{publication}", publication.name())
                .split("&"));
        if (!pairs.stream()
                .allMatch(pair -> PAIR.matcher(pair.replace(FREQUENCY, "")).matches())) {
            throw new BadInput(setting.name() + " is " + Text.quote(setting.value())
                    + ". Write it percent-encoded, like utm_source=alerts&utm_campaign={frequency}.");
        }
        return new LinkParameters(pairs);
    }

    /** A parameter that the article's address has already stays as it is. */
    public String addTo(String url, Frequency frequency) {
        int fragment = url.contains("#") ? url.indexOf('#') : url.length();
        StringBuilder link = new StringBuilder(url.substring(0, fragment));
        for (String pair : pairs) {
            String name = pair.substring(0, pair.indexOf('=') + 1);
            if (link.indexOf("?" + name) < 0 && link.indexOf("&" + name) < 0) {
                link.append(link.indexOf("?") < 0 ? '?' : '&').append(pair.replace(FREQUENCY, frequency.label()));
            }
        }
        return link.append(url.substring(fragment)).toString();
    }
}
