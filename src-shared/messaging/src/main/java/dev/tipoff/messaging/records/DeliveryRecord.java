package dev.tipoff.messaging.records;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tipoff.core.input.BadInput;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record on {@code immediate}, on {@code webhooks}, on the bulk topic of either, or on a window's topic. */
@RegisterForReflection
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Match.class, name = "match"),
    @JsonSubTypes.Type(value = MatchBatch.class, name = "batch"),
    @JsonSubTypes.Type(value = DigestPlan.class, name = "digest"),
    @JsonSubTypes.Type(value = Saturation.class, name = "saturation")
})
public sealed interface DeliveryRecord permits DeliveryTask, WindowEntry, MatchBatch {
    /** The record's key, which chooses its partition. */
    String subscriberId();

    /**
     * What a record holds, one for each subscriber and destination.
     *
     * @throws BadInput if that is not of this type
     */
    static <T extends DeliveryRecord> List<T> unpack(byte @Nullable [] value, Class<T> type) {
        DeliveryRecord record = RecordJson.read(value, DeliveryRecord.class);
        if (record instanceof MatchBatch batch) {
            return batch.matches().stream().map(type::cast).toList();
        }
        if (!type.isInstance(record)) {
            throw new BadInput("The record is not a " + type.getSimpleName() + ".");
        }
        return List.of(type.cast(record));
    }
}
