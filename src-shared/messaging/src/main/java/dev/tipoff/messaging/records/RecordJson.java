package dev.tipoff.messaging.records;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.tipoff.core.input.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The JSON of our own records. */
public final class RecordJson {

    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private RecordJson() {}

    public static byte[] write(Record record) {
        try {
            return JSON.writeValueAsBytes(record);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** @throws BadInput if the bytes are not such a record */
    public static <T> T read(byte @Nullable [] bytes, Class<T> type) {
        try {
            T record = bytes == null ? null : JSON.readValue(bytes, type);
            if (record == null) {
                throw new BadInput("The record is empty.");
            }
            return record;
        } catch (IOException e) {
            throw new BadInput("The record is not a " + type.getSimpleName() + ": " + e.getMessage());
        }
    }
}
