package dev.tipoff.cli.client;

import com.fasterxml.jackson.databind.JsonNode;

/** Where the records of a file go: to the server, or in a dry run to standard output. */
sealed interface RecordTarget permits Upload, DryRun {

    /**
     * Takes the next record.
     *
     * @param place the record's file and line
     * @throws dev.tipoff.core.input.BadInput if the record is refused at once
     */
    void add(String place, JsonNode record);

    /** Returns when each record so far is counted as accepted or rejected. */
    void flush();
}
