package dev.tipoff.notifier.web.subscribe;

import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.web.page.PageSettings;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Leads from the bare address to the subscribe page, where that is on. */
@Singleton
class HomeRedirect {

    void route(@Observes Router router, PageSettings settings, Links links) {
        if (settings.subscribe()) {
            router.get("/").handler(request -> request.redirect(links.root() + "/" + Links.SUBSCRIBE));
        }
    }
}
