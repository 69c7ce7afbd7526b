package dev.tipoff.text.tokens;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UCharacterCategory;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.UnicodeSet;

/** What a character is to the tokenizer. It goes by ICU's tables, so that every JDK gives the same tokens. */
public enum CharacterClass {
    /** Letters and digits of the scripts that put spaces between words. */
    LETTER,
    SUPERSCRIPT_DIGIT,
    HANGUL,
    KATAKANA,
    /** Thai, Lao, Khmer, Burmese and their like. */
    SOUTHEAST_ASIAN,
    /** Chinese characters and hiragana. */
    IDEOGRAPH,
    PICTOGRAPH,
    /** Two of these are a flag. */
    FLAG_HALF,
    /** Belongs to the character before it. */
    MARK,
    /** A soft hyphen or a direction mark, for instance. A word goes on across it. */
    INVISIBLE,
    OTHER;

    /** Invisible too, but they stand between the parts of a word, or between words. */
    static final String INVISIBLE_JOINERS = "\u200B\u200C" + Tokenizer.PART_SEPARATOR;

    private static final int MODIFIER_APOSTROPHE = 0x2BC;

    /** Hawaiian's ʻokina, the line that stretches an Arabic word, and Arabic vowel signs in their printed forms. */
    private static final UnicodeSet ACCENTS_AS_LETTERS =
            new UnicodeSet("[\\u02BB\\u0640\\uFC5E-\\uFC63\\uFCF2-\\uFCF4\\uFE70-\\uFE7F]").freeze();

    public static CharacterClass of(int point) {
        if (point < 0x80) {
            return Character.isLetterOrDigit(point) ? LETTER : OTHER;
        }
        if (UCharacter.hasBinaryProperty(point, UProperty.EXTENDED_PICTOGRAPHIC)
                || UCharacter.hasBinaryProperty(point, UProperty.EMOJI_MODIFIER)) {
            return PICTOGRAPH;
        }
        if (UCharacter.hasBinaryProperty(point, UProperty.DEFAULT_IGNORABLE_CODE_POINT)) {
            return INVISIBLE_JOINERS.indexOf(point) >= 0 ? OTHER : INVISIBLE;
        }
        return switch (UCharacter.getIntPropertyValue(point, UProperty.WORD_BREAK)) {
            case UCharacter.WordBreak.EXTEND -> MARK;
            case UCharacter.WordBreak.FORMAT -> INVISIBLE;
            case UCharacter.WordBreak.REGIONAL_INDICATOR -> FLAG_HALF;
            case UCharacter.WordBreak.KATAKANA -> "゛゜゠".indexOf(point) >= 0 ? OTHER : KATAKANA;
            default -> byScript(point);
        };
    }

    /** Whether a token goes on for as long as its characters are of this class. */
    public boolean runsOn() {
        return compareTo(SOUTHEAST_ASIAN) <= 0;
    }

    /** Whether a token can start with it. */
    public boolean startsToken() {
        return compareTo(FLAG_HALF) <= 0;
    }

    private static CharacterClass byScript(int point) {
        int script = UScript.getScript(point);
        if (UCharacter.isDigit(point) || (point >= '₀' && point <= '₉')) {
            return LETTER;
        }
        if (UCharacter.getType(point) == UCharacterCategory.OTHER_NUMBER) {
            return "⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(point) >= 0 ? SUPERSCRIPT_DIGIT : OTHER;
        }
        if (script == UScript.HAN && UCharacter.getType(point) != UCharacterCategory.OTHER_PUNCTUATION) {
            return IDEOGRAPH;
        }
        if (!UCharacter.isUAlphabetic(point) || point == MODIFIER_APOSTROPHE) {
            return OTHER;
        }
        if (ACCENTS_AS_LETTERS.contains(point)) {
            return MARK;
        }
        if (UCharacter.getIntPropertyValue(point, UProperty.LINE_BREAK) == UCharacter.LineBreak.COMPLEX_CONTEXT) {
            return SOUTHEAST_ASIAN;
        }
        return script == UScript.HIRAGANA ? IDEOGRAPH : script == UScript.HANGUL ? HANGUL : LETTER;
    }
}
