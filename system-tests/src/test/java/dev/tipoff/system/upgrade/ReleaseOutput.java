package dev.tipoff.system.upgrade;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Map;

/**
 * What the release handed to the outside world.
 *
 * @param at the install's time when it was stopped
 * @param links the path of one link of each kind
 * @param unansweredMessageId of the digest that the relay had, and had not answered for, when its drain was killed
 * @param refusedCallId of the webhook call that waits for a retry
 * @param export of the subscriber {@code ada}
 * @param alerts all of them, as the API listed them
 */
record ReleaseOutput(
        Instant at,
        Map<String, String> links,
        String unansweredMessageId,
        String refusedCallId,
        String webhookSecret,
        JsonNode export,
        JsonNode alerts) {}
