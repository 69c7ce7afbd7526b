package dev.tipoff.notifier.web.subscribe;

import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.web.page.Pages;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Leads from the bare address to the subscribe page, where that is on. */
@Singleton
class HomeRedirect {

    void route(@Observes Router router, Pages pages) {
        if (pages.canSubscribe()) {
            router.get("/")
                    .handler(request -> request.redirect(pages.root(request.request()) + "/" + Links.SUBSCRIBE
                            + (request.request().query() == null
                                    ? ""
                                    : "?" + request.request().query())));
        }
    }
}
