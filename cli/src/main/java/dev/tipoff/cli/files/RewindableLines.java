package dev.tipoff.cli.files;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Feeds a CSV parser line by line and remembers the lines of the row in hand, so that they can be read again. */
final class RewindableLines extends Reader {
    private final Characters text;
    private final Deque<String> unread = new ArrayDeque<>();
    private final List<String> row = new ArrayList<>();
    private long rowChars;
    private String current = "";
    private int offset;

    /** The row in hand has outgrown what a record may take. */
    static final class RowTooLong extends IOException {
        private static final long serialVersionUID = 1;
    }

    RewindableLines(Characters text) {
        this.text = text;
    }

    @Override
    public int read(char[] target, int start, int length) throws IOException {
        if (offset == current.length() && !nextLine()) {
            return -1;
        }
        int count = Math.min(length, current.length() - offset);
        current.getChars(offset, offset + count, target, start);
        offset += count;
        return count;
    }

    /** The lines that were read since the last call to {@link #keep}. */
    List<String> row() {
        return List.copyOf(row);
    }

    /** Ends the row after this many lines. The others will be read again. */
    void keep(int lines) {
        for (int index = row.size() - 1; index >= lines; index--) {
            unread.addFirst(row.get(index));
        }
        row.clear();
        rowChars = 0;
        offset = current.length();
    }

    private boolean nextLine() throws IOException {
        if (!unread.isEmpty()) {
            current = unread.removeFirst();
        } else if (text.peek() == Characters.END) {
            return false;
        } else {
            current = text.until("\n") + "\n";
            if (text.peek() != Characters.END) {
                text.advance();
            }
        }
        offset = 0;
        row.add(current);
        rowChars += current.length();
        if (rowChars > RecordFile.MAX_RECORD_CHARS) {
            throw new RowTooLong();
        }
        return true;
    }

    @Override
    public void close() {
        // The text outlives each parser that reads from it.
    }
}
