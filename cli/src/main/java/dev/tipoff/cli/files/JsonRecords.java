package dev.tipoff.cli.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.input.Text;
import java.io.IOException;
import java.io.Reader;

/**
 * Cuts JSON Lines, an array or pretty-printed objects into records, and parses each by itself. A parser that was given
 * the whole file could not go on after a fault.
 */
final class JsonRecords {
    private final Characters text;
    private final Decoding decoding;
    private final RecordSink sink;
    private final JsonKeys keys;
    private boolean inArray;

    JsonRecords(Reader source, Decoding decoding, JsonKeys keys, RecordSink sink) {
        this.keys = keys;
        this.text = new Characters(source);
        this.decoding = decoding;
        this.sink = sink;
    }

    void read() throws IOException {
        for (int c = text.peek(); c != Characters.END; c = text.peek()) {
            if (c == '{') {
                readObject();
            } else if (c == (inArray ? ']' : '[')) {
                inArray = !inArray;
                text.advance();
            } else if (c == ',' || c == 0xFEFF || Character.isWhitespace(c)) {
                text.advance();
            } else {
                readOther(c);
            }
        }
        if (inArray) {
            sink.broken(text.line(), "The file ends before its array is closed with ]. It may have been cut short.");
        }
        keys.finish(sink);
    }

    private void readOther(int first) throws IOException {
        long line = text.line();
        String other = text.until(inArray && "#/".indexOf(first) < 0 ? "\n{]" : "\n");
        if (!RecordFile.isRemark(other)) {
            sink.broken(line, "Expected a JSON object, in { and }, but found " + Text.quote(other) + ".");
        }
    }

    /** An object ends with its closing brace or, if that is missing, where a line opens the next one. */
    private void readObject() throws IOException {
        long line = text.line();
        long indent = text.column();
        long lastLine = line;
        StringBuilder json = new StringBuilder();
        Nesting nesting = new Nesting();
        int c;
        while ((c = text.peek()) != Characters.END) {
            if (c == '{' && text.line() > lastLine && text.column() <= indent) {
                break;
            }
            if (c > ' ') {
                lastLine = text.line();
            }
            text.moveTo(json, c);
            if (nesting.closesWith(c)) {
                break;
            }
        }
        JsonNode record;
        try {
            record = parse(json.toString().stripTrailing());
        } catch (BadInput e) {
            sink.broken(line, e.getMessage() + extent(line, lastLine, c == Characters.END));
            return;
        }
        sink.record(line, record);
    }

    private JsonNode parse(String json) {
        if (json.length() > RecordFile.MAX_RECORD_CHARS) {
            throw new BadInput(RecordFile.TOO_LONG);
        }
        decoding.check(json);
        return keys.apply((ObjectNode) JsonInput.parse(json));
    }

    private String extent(long line, long lastLine, boolean atEnd) {
        if (atEnd && inArray) {
            return " Everything from this record to the end of the file is left out.";
        }
        return lastLine == line
                ? ""
                : " Lines " + line + " to " + lastLine + " are left out; places count from the start of the record.";
    }

    /** Follows the braces outside of strings. */
    private static final class Nesting {
        private int depth;
        private boolean inString;
        private boolean escaped;

        boolean closesWith(int c) {
            if (inString) {
                inString = c != '\n' && (escaped || c != '"');
                escaped = !escaped && c == '\\';
                return false;
            }
            inString = c == '"';
            if (c == '{') {
                depth++;
            }
            return c == '}' && --depth == 0;
        }
    }
}
