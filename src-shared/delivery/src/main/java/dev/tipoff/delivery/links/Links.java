package dev.tipoff.delivery.links;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.store.history.DigestMatches;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the links in mail, and reads their tokens when they come back. */
@Singleton
public class Links {

    public static final String UNSUBSCRIBE = "unsubscribe";
    public static final String MATCHES = "matches";
    public static final String SUBSCRIBE = "subscribe";
    public static final String EMBED = "embed";
    public static final String CONFIRM = "confirm";
    public static final String MANAGE = "manage";
    public static final String BADGE = "badge";
    public static final String FEED = "feed";

    /** Starts the last field of a token that is not of the default publication. No other field can. */
    private static final String PUBLICATION = "\u001e";

    private static final String CONFINED = "confined";

    /** A token's fields, apart from its publication. */
    private record Signed(List<String> fields, Optional<Publication> named) {
        String get(int index) {
            return index < fields.size() ? fields.get(index) : "";
        }

        Publication publication() {
            return named.orElse(Publication.DEFAULT);
        }
    }

    private final URI base;
    private final Map<Publication, URI> bases = new HashMap<>();
    private final Tokens tokens;

    Links(LinkSettings settings, InstallSettings install) {
        this.base = base("tipoff.public-url", settings.publicUrl());
        install.publications().forEach((name, own) -> {
            if (own.publicUrl().isPresent()) {
                Publication publication = new Publication(name);
                bases.put(publication, base(publication.setting("public-url"), own.publicUrl()));
            }
        });
        this.tokens = new Tokens(settings.secrets().orElse(List.of()));
    }

    public static boolean isWebAddress(URI url) {
        return url.getHost() != null && Set.of("http", "https").contains(String.valueOf(url.getScheme()));
    }

    /** Where readers reach a publication's pages. It has a path only if a proxy serves us below one. */
    public URI base(Publication publication) {
        return bases.getOrDefault(publication, base);
    }

    /** One of these links without its origin, for a page that may be open under another name. */
    public String local(String link) {
        return URI.create(link).getRawPath();
    }

    public String toManage(LinkGrant pass) {
        return link(MANAGE, pass.publication(), fields(pass));
    }

    public String toSubscribe(LinkGrant pass) {
        return link(SUBSCRIBE, pass.publication(), fields(pass));
    }

    public String to(Confirmation what) {
        return link(
                CONFIRM,
                what.publication(),
                List.of(what.subscriberId(), what.alertId(), what.mailbox().mark()));
    }

    public String to(Unsubscription what) {
        return link(
                UNSUBSCRIBE,
                what.publication(),
                Stream.concat(Stream.of(what.subscriberId()), what.marks().stream())
                        .toList());
    }

    public String to(MatchSpan span) {
        DigestMatches.Section of = span.section();
        return link(
                MATCHES,
                span.publication(),
                List.of(of.subscriberId(), of.alertId(), millis(of.since()), millis(of.until())));
    }

    public String to(BadgeOwner owner) {
        Publication only = owner.publication();
        return link(BADGE, requireNonNullElse(only, Publication.DEFAULT), List.of(owner.subscriberId()), only != null);
    }

    public String toFeed(Alert alert) {
        return link(FEED, alert.publication(), List.of(alert.subscriberId(), alert.id()), false);
    }

    public Optional<AlertFeed> alertFeed(String token) {
        return verify(FEED, token).map(signed -> new AlertFeed(signed.get(0), signed.get(1)));
    }

    public Optional<LinkGrant> managePass(String token) {
        return verify(MANAGE, token).map(Links::pass);
    }

    public Optional<LinkGrant> subscribePass(String token) {
        return verify(SUBSCRIBE, token).map(Links::pass);
    }

    public Optional<Confirmation> confirmation(String token) {
        return verify(CONFIRM, token)
                .map(signed -> new Confirmation(
                        signed.get(0), signed.get(1), new AddressHash(signed.get(2)), signed.publication()));
    }

    public Optional<BadgeOwner> badgeOwner(String token) {
        return verify(BADGE, token)
                .map(signed -> new BadgeOwner(signed.get(0), signed.named().orElse(null)));
    }

    public Optional<Unsubscription> unsubscription(String token) {
        return verify(UNSUBSCRIBE, token)
                .map(signed -> new Unsubscription(
                        signed.get(0),
                        signed.fields().subList(1, signed.fields().size()),
                        signed.publication()));
    }

    public Optional<MatchSpan> matchSpan(String token) {
        return verify(MATCHES, token)
                .map(signed -> new MatchSpan(
                        new DigestMatches.Section(
                                signed.get(0), signed.get(1), time(signed.get(2)), time(signed.get(3))),
                        signed.publication()));
    }

    private String link(String purpose, Publication publication, List<String> fields) {
        return link(purpose, publication, fields, !publication.isDefault());
    }

    private String link(String purpose, Publication publication, List<String> fields, boolean namingIt) {
        List<String> all = namingIt
                ? Stream.concat(fields.stream(), Stream.of(PUBLICATION + publication.name()))
                        .toList()
                : fields;
        return base(publication) + "/" + purpose + "/" + tokens.sign(purpose, all);
    }

    private Optional<Signed> verify(String purpose, String token) {
        return tokens.verify(purpose, token).map(fields -> {
            String last = fields.get(fields.size() - 1);
            return last.startsWith(PUBLICATION)
                    ? new Signed(fields.subList(0, fields.size() - 1), Optional.of(new Publication(last.substring(1))))
                    : new Signed(fields, Optional.empty());
        });
    }

    private static URI base(String setting, Optional<URI> url) {
        return URI.create(url.filter(Links::isWebAddress)
                .orElseThrow(() -> new BadInput("Set " + setting
                        + " to where readers reach notifier-service, such as https://alerts.example.org"))
                .toASCIIString()
                .replaceFirst("/+$", ""));
    }

    private static List<String> fields(LinkGrant pass) {
        AddressHash mailbox = pass.mailbox();
        Instant expires = pass.expires();
        return Stream.of(
                        pass.subscriberId(),
                        mailbox == null ? "" : mailbox.mark(),
                        expires == null ? "" : millis(expires),
                        CONFINED)
                .limit(pass.confined() ? 4 : 3)
                .toList();
    }

    private static LinkGrant pass(Signed signed) {
        return new LinkGrant(
                signed.get(0),
                signed.get(1).isEmpty() ? null : new AddressHash(signed.get(1)),
                signed.get(2).isEmpty() ? null : time(signed.get(2)),
                signed.publication(),
                signed.get(3).equals(CONFINED));
    }

    private static String millis(Instant time) {
        return Long.toString(time.toEpochMilli());
    }

    private static Instant time(String millis) {
        return Instant.ofEpochMilli(Long.parseLong(millis));
    }
}
