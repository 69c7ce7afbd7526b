package dev.tipoff.notifier.auth;

/** What an identity may do. A route needs {@link #API} unless it is annotated otherwise. */
public final class Roles {
    /** Also named in {@code application.properties}. */
    public static final String API = "api";

    /** A browser sends a Basic password unasked, whoever caused the request. So a route for this role changes nothing. */
    public static final String STATUS = "status";

    private Roles() {}
}
