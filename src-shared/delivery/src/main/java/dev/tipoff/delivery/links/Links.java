package dev.tipoff.delivery.links;

import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.input.BadInput;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the links in mail, and reads their tokens when they come back. */
@Singleton
public class Links {

    public static final String UNSUBSCRIBE = "unsubscribe";
    public static final String MATCHES = "matches";
    public static final String SUBSCRIBE = "subscribe";
    public static final String CONFIRM = "confirm";
    public static final String MANAGE = "manage";
    public static final String BADGE = "badge";
    public static final String FEED = "feed";

    private final String base;
    private final Tokens tokens;

    Links(LinkSettings settings) {
        this.base = settings.publicUrl()
                .filter(Links::isWebAddress)
                .orElseThrow(
                        () -> new BadInput(
                                "Set tipoff.public-url to where readers reach notifier-service, such as https://alerts.example.org"))
                .toASCIIString()
                .replaceFirst("/+$", "");
        this.tokens = new Tokens(settings.secrets().orElse(List.of()));
    }

    public static boolean isWebAddress(URI url) {
        return url.getHost() != null && Set.of("http", "https").contains(String.valueOf(url.getScheme()));
    }

    /** The path that a page puts before its own links. It is empty unless a proxy serves us below one. */
    public String root() {
        return URI.create(base).getRawPath();
    }

    /** One of these links without its origin, for a page that may be open under another name. */
    public String local(String link) {
        return URI.create(link).getRawPath();
    }

    public String toManage(LinkGrant pass) {
        return link(MANAGE, fields(pass));
    }

    public String toSubscribe(LinkGrant pass) {
        return link(SUBSCRIBE, fields(pass));
    }

    public String to(Confirmation what) {
        return link(
                CONFIRM,
                List.of(what.subscriberId(), what.alertId(), what.mailbox().mark()));
    }

    public String to(Unsubscription what) {
        return link(
                UNSUBSCRIBE,
                Stream.concat(Stream.of(what.subscriberId()), what.marks().stream())
                        .toList());
    }

    public String to(MatchSpan span) {
        return link(MATCHES, List.of(span.subscriberId(), span.alertId(), millis(span.from()), millis(span.until())));
    }

    public String toBadge(String subscriberId) {
        return link(BADGE, List.of(subscriberId));
    }

    public String to(AlertFeed feed) {
        return link(FEED, List.of(feed.subscriberId(), feed.alertId()));
    }

    public Optional<AlertFeed> alertFeed(String token) {
        return tokens.verify(FEED, token).map(fields -> new AlertFeed(fields.get(0), fields.get(1)));
    }

    public Optional<LinkGrant> managePass(String token) {
        return tokens.verify(MANAGE, token).map(Links::pass);
    }

    public Optional<LinkGrant> subscribePass(String token) {
        return tokens.verify(SUBSCRIBE, token).map(Links::pass);
    }

    public Optional<Confirmation> confirmation(String token) {
        return tokens.verify(CONFIRM, token)
                .map(fields -> new Confirmation(fields.get(0), fields.get(1), new AddressHash(fields.get(2))));
    }

    public Optional<String> badgeOwner(String token) {
        return tokens.verify(BADGE, token).map(fields -> fields.get(0));
    }

    public Optional<Unsubscription> unsubscription(String token) {
        return tokens.verify(UNSUBSCRIBE, token)
                .map(fields -> new Unsubscription(fields.get(0), fields.subList(1, fields.size())));
    }

    public Optional<MatchSpan> matchSpan(String token) {
        return tokens.verify(MATCHES, token)
                .map(fields -> new MatchSpan(fields.get(0), fields.get(1), time(fields.get(2)), time(fields.get(3))));
    }

    private String link(String purpose, List<String> fields) {
        return base + "/" + purpose + "/" + tokens.sign(purpose, fields);
    }

    private static List<String> fields(LinkGrant pass) {
        AddressHash mailbox = pass.mailbox();
        Instant expires = pass.expires();
        return List.of(
                pass.subscriberId(), mailbox == null ? "" : mailbox.mark(), expires == null ? "" : millis(expires));
    }

    private static LinkGrant pass(List<String> fields) {
        return new LinkGrant(
                fields.get(0),
                fields.get(1).isEmpty() ? null : new AddressHash(fields.get(1)),
                fields.get(2).isEmpty() ? null : time(fields.get(2)));
    }

    private static String millis(Instant time) {
        return Long.toString(time.toEpochMilli());
    }

    private static Instant time(String millis) {
        return Instant.ofEpochMilli(Long.parseLong(millis));
    }
}
