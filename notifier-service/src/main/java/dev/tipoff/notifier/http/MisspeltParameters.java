package dev.tipoff.notifier.http;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.NearMiss;
import dev.tipoff.core.input.Text;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.UriInfo;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** A misspelt filter would be left out, and the answer be about everybody. Any other unknown parameter is ignored. */
public class MisspeltParameters {
    private final Map<Method, List<String>> known = new ConcurrentHashMap<>();

    @ServerRequestFilter
    public void refuse(UriInfo uri, HttpServerRequest request, ResourceInfo route) {
        if (request.query() == null || !uri.getPath().startsWith("/api/")) {
            return;
        }
        List<String> names = known.computeIfAbsent(route.getResourceMethod(), MisspeltParameters::namesOf);
        for (String given : request.params().names()) {
            Optional<String> meant = NearMiss.among(names, given);
            // Names are read in any letter case.
            if (meant.isPresent() && !meant.get().equalsIgnoreCase(given)) {
                throw new BadInput(Text.quote(given) + " is not a filter. Did you mean " + meant.get() + "?");
            }
        }
    }

    private static List<String> namesOf(Method route) {
        return Stream.of(route.getParameters())
                .flatMap(parameter -> Stream.ofNullable(parameter.getAnnotation(QueryParam.class)))
                .map(QueryParam::value)
                .toList();
    }
}
