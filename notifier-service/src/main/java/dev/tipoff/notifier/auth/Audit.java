package dev.tipoff.notifier.auth;

import dev.tipoff.core.crypto.Sha256;
import org.jboss.logging.Logger;

/** Logs who erased, exported, held or suppressed what. A log outlives an erasure, so no line holds an address. */
public final class Audit {
    private static final Logger LOG = Logger.getLogger("dev.tipoff.audit");

    private Audit() {}

    public static void log(String who, String what) {
        LOG.infof("%s %s.", who, what);
    }

    /** A site may use addresses as ids. */
    public static String subscriber(String id) {
        return id.contains("@") ? "the subscriber whose id has the SHA-256 " + Sha256.hex(id) : "the subscriber " + id;
    }
}
