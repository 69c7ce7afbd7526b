package dev.tipoff.cli.files;

import java.io.IOException;
import java.io.Reader;

/** Text, one character at a time, with a line feed for every kind of line end. It knows where it is. */
final class Characters {
    static final int END = -1;

    private final Reader source;
    private final char[] buffer = new char[8192];
    private int position;
    private int limit;
    private boolean afterReturn;
    private long line = 1;
    private long column;

    Characters(Reader source) {
        this.source = source;
    }

    int peek() throws IOException {
        while (true) {
            if (position == limit) {
                position = 0;
                limit = Math.max(source.read(buffer), 0);
                if (limit == 0) {
                    return END;
                }
            }
            char c = buffer[position];
            if (!afterReturn || c != '\n') {
                return c == '\r' ? '\n' : c;
            }
            afterReturn = false;
            position++;
        }
    }

    /** Passes the character that {@link #peek} gave. */
    void advance() {
        char c = buffer[position++];
        afterReturn = c == '\r';
        if (afterReturn || c == '\n') {
            line++;
            column = 0;
        } else if (c != 0xFEFF) {
            column++;
        }
    }

    /** Passes everything before the first of these characters, and gives it, cut off just past a record's limit. */
    String until(String stops) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int c = peek(); c != END && stops.indexOf(c) < 0; c = peek()) {
            moveTo(text, c);
        }
        return text.toString();
    }

    /** Passes the character that {@link #peek} gave, and keeps it unless the text is past a record's limit. */
    void moveTo(StringBuilder text, int peeked) {
        if (text.length() <= RecordFile.MAX_RECORD_CHARS) {
            text.append((char) peeked);
        }
        advance();
    }

    long line() {
        return line;
    }

    long column() {
        return column;
    }
}
