package dev.tipoff.delivery.links;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.records.DigestPlan;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** The link to all that one digest listed and counted. A whole channel gets it, so unlike the manage link it changes nothing. */
@Singleton
public class DigestLinks {

    public static final String PATH = Links.MATCHES + "/digest";

    /** What the ledger knows a digest by. */
    public record Target(String subscriberId, Destination destination, Window window) {}

    private final Links links;
    private final Tokens tokens;

    DigestLinks(Links links, LinkSettings settings) {
        this.links = links;
        this.tokens = new Tokens(settings.secrets().orElse(List.of()));
    }

    public String to(DigestPlan plan) {
        return links.base(plan.destination().publication()) + "/" + PATH + "/"
                + tokens.sign(
                        PATH, List.of(plan.subscriberId(), plan.destination().key(), plan.windowName()));
    }

    public Optional<Target> target(String token) {
        return tokens.verify(PATH, token)
                .flatMap(fields -> Window.parse(fields.get(2))
                        .map(window -> new Target(fields.get(0), new Destination(fields.get(1)), window)));
    }
}
