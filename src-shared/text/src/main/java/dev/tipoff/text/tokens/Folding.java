package dev.tipoff.text.tokens;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.UnicodeSet;
import java.util.Locale;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/** Removes the differences between two spellings that do not make them two words. */
public final class Folding {

    private static final Normalizer2 CASELESS = Normalizer2.getNFKCCasefoldInstance();
    private static final Normalizer2 DECOMPOSED = Normalizer2.getNFDInstance();
    private static final Normalizer2 COMPOSED = Normalizer2.getNFCInstance();

    /** The marks that writers may leave out. Those of Thai, kana and the Indic scripts spell other words. */
    private static final UnicodeSet ACCENTS = new UnicodeSet(
                    "[[[:M:]&[[:Inherited:][:Arabic:][:Hebrew:][:Cyrillic:][:Syriac:]]-[\\u3099\\u309A]]"
                            + "\\u0640\\u093C\\u02BB]")
            .freeze();

    /** Arabic, Persian and Urdu keyboards have other letters for the same sounds. */
    private static final String ARABIC_VARIANTS = "ٱةۀەہىیېےکڪ";

    private static final String ARABIC_PLAIN = "اههههييييكك";

    private Folding() {}

    /** In lower case, without compatibility forms and invisible characters. The accents stay. */
    public static String lowerCase(String text) {
        return isAscii(text) ? text.toLowerCase(Locale.ROOT) : CASELESS.normalize(text.replace('İ', 'i'));
    }

    /** Lower-case text without its accents, and with ASCII digits. */
    public static String withoutAccents(String lowerCase) {
        if (isAscii(lowerCase)) {
            return lowerCase;
        }
        StringBuilder bare = new StringBuilder();
        DECOMPOSED
                .normalize(lowerCase)
                .codePoints()
                .filter(point -> !ACCENTS.contains(point))
                .forEach(point -> bare.appendCodePoint(plain(point)));
        char[] letters = COMPOSED.normalize(bare).toCharArray();
        char[] folded = new char[4 * letters.length];
        int length = ASCIIFoldingFilter.foldToASCII(letters, 0, folded, 0, letters.length);
        return UCharacter.foldCase(new String(folded, 0, length), true);
    }

    public static String fold(String text) {
        return withoutAccents(lowerCase(text));
    }

    /**
     * A word's spelling with the capitals that it has in the text. A letter can fold to several, so it is folded anew.
     *
     * @param spelling with the symbols of its name
     */
    public static String asWritten(String spelling, String inText) {
        if (isAscii(inText) && inText.equalsIgnoreCase(spelling)) {
            return inText;
        }
        if (inText.codePoints().noneMatch(Folding::isCapital)) {
            return spelling;
        }
        StringBuilder written = new StringBuilder(spelling.startsWith(".") ? "." : "");
        inText.codePoints()
                .forEach(point -> fold(Character.toString(point))
                        .codePoints()
                        .filter(UCharacter::isLetterOrDigit)
                        .forEach(letter ->
                                written.appendCodePoint(isCapital(point) ? UCharacter.toUpperCase(letter) : letter)));
        int end = spelling.length();
        while (end > 0 && "+#".indexOf(spelling.charAt(end - 1)) >= 0) {
            end--;
        }
        return written.isEmpty() ? spelling : Tokenizer.shortened(written.toString()) + spelling.substring(end);
    }

    private static boolean isCapital(int point) {
        return UCharacter.isUUppercase(point) || UCharacter.isTitleCase(point);
    }

    private static int plain(int point) {
        int variant = ARABIC_VARIANTS.indexOf(point);
        if (variant >= 0) {
            return ARABIC_PLAIN.charAt(variant);
        }
        return UCharacter.isDigit(point) ? '0' + UCharacter.digit(point) : point;
    }

    private static boolean isAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
