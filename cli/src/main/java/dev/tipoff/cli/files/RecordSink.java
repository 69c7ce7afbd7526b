package dev.tipoff.cli.files;

import com.fasterxml.jackson.databind.JsonNode;

/** Takes what a file holds, in order. Lines count from 1, and a record has the line on which it starts. */
public interface RecordSink {
    void record(long line, JsonNode json);

    void broken(long line, String cause);

    /** Something that the user should know, and that is no fault. */
    void note(String text);
}
