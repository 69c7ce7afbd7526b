package dev.tipoff.notifier.http;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.query.QueryError;
import dev.tipoff.notifier.http.Problem.Kind;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.text.OneLine;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Gives every failure of a route its problem document. */
public class Problems {

    private static final Logger LOG = Logger.getLogger(Problems.class);

    private final RequestLanguage language;
    private final Pages pages;

    Problems(RequestLanguage language, Pages pages) {
        this.language = language;
        this.pages = pages;
    }

    @ServerExceptionMapper
    public Response refuse(BadInput failure, HttpServerRequest request) {
        String detail = language.of(request).apply(failure.wording());
        if (failure instanceof QueryError error) {
            return Kind.INVALID_QUERY
                    .because(detail, error.position())
                    .response()
                    .build();
        }
        Kind kind = failure instanceof ProblemException refusal
                ? refusal.kind()
                : failure instanceof OverLimit ? Kind.OVER_LIMIT : Kind.INVALID_INPUT;
        return kind.because(detail).response().build();
    }

    @ServerExceptionMapper
    public Response wait(Outage outage) {
        return Kind.UNAVAILABLE
                .because(outage.getMessage()
                        + ". Part of the request may have been done, and it is safe to send it again.")
                .response()
                .header(HttpHeaders.RETRY_AFTER, 5)
                .build();
    }

    @ServerExceptionMapper
    public Uni<Response> noSuchRoute(WebApplicationException failure, HttpServerRequest request) {
        if (!request.path().startsWith("/api/")
                && requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "").contains("text/html")) {
            return pages.serve(request, page -> {
                throw PageError.Kind.NO_PAGE.raise();
            });
        }
        String route = request.method() + " " + OneLine.of(request.path(), 200);
        Problem problem = switch (failure.getResponse().getStatus()) {
            case 404 -> Kind.NOT_FOUND.because("There is no route " + route + ". They are listed at /q/openapi.");
            case 405 ->
                Kind.METHOD_NOT_ALLOWED.because("There is no route " + route + ". They are listed at /q/openapi.");
            default -> Kind.INVALID_INPUT.because(route + " cannot be answered: " + failure.getMessage());
        };
        return Uni.createFrom().item(problem.response().build());
    }

    @ServerExceptionMapper
    public Response fail(RuntimeException failure, HttpServerRequest request) {
        LOG.errorf(failure, "A %s request failed", request.method());
        return Kind.INTERNAL_ERROR
                .because("The cause is in the log of notifier-service.")
                .response()
                .build();
    }
}
