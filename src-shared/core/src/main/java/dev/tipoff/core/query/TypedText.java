package dev.tipoff.core.query;

import dev.tipoff.core.i18n.Message;
import java.text.Normalizer;
import java.util.List;

/**
 * A query's text without the differences that keyboards and pasting make and a reader cannot see: one kind of space
 * and of apostrophe, no invisible formatting, no full-width forms, and accents joined to their letters.
 */
final class TypedText {
    private static final int ZERO_WIDTH_SPACE = 0x200B;
    private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
    private static final int ZERO_WIDTH_JOINER = 0x200D;
    private static final int FIRST_EMOJI_TAG = 0xE0020;

    private final StringBuilder text = new StringBuilder();
    private final int[] positions;
    private final String typed;

    TypedText(String typed) {
        this.typed = typed;
        positions = new int[typed.length() + 1];
        int[] points = typed.codePoints().toArray();
        for (int position = 0; position < points.length; position++) {
            int point = points[position];
            if (Character.getType(point) == Character.SURROGATE) {
                throw new QueryError(Message.of("query_half_character"), position);
            }
            if (!isInvisible(point) && !joinAccent(point)) {
                positions[text.length()] = position;
                text.appendCodePoint(plain(point));
            }
        }
        positions[text.length()] = points.length;
    }

    String text() {
        return text.toString();
    }

    /** Where the character at this index of {@link #text()} was typed, in code points. */
    int position(int index) {
        return positions[index];
    }

    /** The text as it was typed, with a piece before the character at each of these indices of {@link #text()}, which ascend. */
    String inserting(String piece, List<Integer> indices) {
        StringBuilder changed = new StringBuilder(typed);
        for (int at = indices.size() - 1; at >= 0; at--) {
            changed.insert(typed.offsetByCodePoints(0, position(indices.get(at))), piece);
        }
        return changed.toString();
    }

    private boolean isInvisible(int point) {
        if (Character.getType(point) != Character.FORMAT || point == ZERO_WIDTH_SPACE) {
            return false;
        }
        // Joiners spell Persian and Indic words, and emoji. Anywhere else they were pasted by accident.
        boolean isJoiner = point == ZERO_WIDTH_NON_JOINER || point == ZERO_WIDTH_JOINER || point >= FIRST_EMOJI_TAG;
        return !isJoiner || previous() < 0x80 || !WordEdges.isWordPart(previous());
    }

    private boolean joinAccent(int point) {
        if (point < 0x300 || point > 0x36F || !Character.isLetter(previous())) {
            return false;
        }
        String joined = Normalizer.normalize(Character.toString(previous()) + (char) point, Normalizer.Form.NFC);
        if (joined.length() == 1) {
            text.setCharAt(text.length() - 1, joined.charAt(0));
        }
        return joined.length() == 1;
    }

    private int previous() {
        return text.isEmpty() ? ' ' : Character.toLowerCase(text.codePointBefore(text.length()));
    }

    private static int plain(int point) {
        if (Character.isSpaceChar(point) || Character.isISOControl(point) || point == ZERO_WIDTH_SPACE) {
            return ' ';
        }
        if (point >= '！' && point <= '～') {
            return point - '！' + '!';
        }
        return "‘’‚‛".indexOf(point) >= 0 ? '\'' : point;
    }
}
