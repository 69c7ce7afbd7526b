package dev.tipoff.notifier.web.page;

import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.delivery.links.Links;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;

/** Tells which publication a request is for by the host that it came to. */
@Singleton
public class PublicationHosts {
    private final Publications publications;
    private final Links links;
    private final PageSettings settings;

    PublicationHosts(Publications publications, Links links, PageSettings settings) {
        this.publications = publications;
        this.links = links;
        this.settings = settings;
    }

    /** The default, unless the host is another's alone. The port counts only where the names are the same. */
    Publication of(HttpServerRequest request) {
        String forwarded = settings.proxies() > 0 ? request.getHeader("X-Forwarded-Host") : null;
        HostAndPort asked = forwarded == null
                ? request.authority()
                : HostAndPort.parseAuthority(forwarded.replaceFirst(",.*", "").strip(), -1);
        if (asked == null) {
            return Publication.DEFAULT;
        }
        List<Publication> named = publications.all().stream()
                .filter(each -> links.base(each).getHost().equalsIgnoreCase(asked.host()))
                .toList();
        return Stream.concat(named.stream().filter(each -> links.base(each).getPort() == asked.port()), named.stream())
                .findFirst()
                .orElse(Publication.DEFAULT);
    }
}
