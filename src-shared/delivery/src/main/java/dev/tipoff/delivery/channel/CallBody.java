package dev.tipoff.delivery.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.messaging.records.RecordJson;
import java.util.Map;

/**
 * What a webhook is sent, in the format of its alert.
 *
 * @param headers those that belong to the format
 * @param fill as {@link OutgoingMessage#fill} gives it
 */
public record CallBody(Map<String, String> headers, String text, double fill) {

    public static CallBody json(Record payload, int mostBytes) {
        byte[] json = RecordJson.write(payload);
        return new CallBody(
                Map.of("Content-Type", "application/json"), new String(json, UTF_8), (double) json.length / mostBytes);
    }

    public byte[] bytes() {
        return text.getBytes(UTF_8);
    }

    public boolean fits() {
        return fill <= 1;
    }

    public CallBody withFill(double other) {
        return new CallBody(headers, text, other);
    }
}
