package dev.tipoff.cli.files;

import dev.tipoff.core.input.OverLimit;
import dev.tipoff.feeds.FeedText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A feed or a list of feeds, which is held in memory as a whole.
 *
 * @param undecodable it has bytes that its charset does not
 */
public record XmlFile(FeedText text, boolean undecodable) {

    private static final int MAX_BYTES = 64 * 1024 * 1024;
    private static final char REPLACEMENT = 0xFFFD;

    /**
     * @param charset takes the place of the one that the file declares
     * @param tooLarge what to say of more than 64 MB
     */
    public static XmlFile read(InputStream source, @Nullable Charset charset, String tooLarge) throws IOException {
        byte[] bytes = source.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new OverLimit(tooLarge);
        }
        FeedText text = charset == null ? FeedText.of(bytes, null) : FeedText.in(charset, bytes);
        return new XmlFile(text, text.text().indexOf(REPLACEMENT) >= 0 && !isValid(bytes, text.charset()));
    }

    /** Why something that was read from it cannot be used. */
    public Optional<String> faultIn(String part) {
        return undecodable && part.indexOf(REPLACEMENT) >= 0
                ? Optional.of("This is not " + text.charset()
                        + " text. Name the file's encoding, such as --encoding windows-1252.")
                : Optional.empty();
    }

    private static boolean isValid(byte[] bytes, Charset charset) {
        try {
            charset.newDecoder().decode(ByteBuffer.wrap(bytes));
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }
}
