package dev.tipoff.cli.client;

import dev.tipoff.cli.Failure;
import dev.tipoff.core.input.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.List;

/**
 * A named list's entries, one a line.
 *
 * @param lines all of them, each cleaned as the server would clean it
 */
record ListFile(List<String> lines) {
    private static final int MAX_BYTES = 32 * 1024 * 1024;

    static ListFile read(FileArgument file, Charset charset) {
        String notText = file.name() + ": This is not " + charset + " text. Save it as plain text in UTF-8, or name its"
                + " encoding, such as --encoding windows-1252 or --encoding UTF-16.";
        try (InputStream source = file.open()) {
            byte[] bytes = source.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new Failure(file.name() + ": This is larger than 32 MB, and than any list.");
            }
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            if (text.indexOf('\0') >= 0) {
                throw new Failure(notText);
            }
            return new ListFile(text.lines().map(Text::oneLine).toList());
        } catch (CharacterCodingException e) {
            throw new Failure(notText, e);
        } catch (IOException e) {
            throw new Failure(file.name() + ": It cannot be read to its end: " + e.getMessage(), e);
        }
    }

    /** Without empty lines and repeats. */
    List<String> entries() {
        return lines.stream().filter(line -> !line.isEmpty()).distinct().toList();
    }

    int lineOf(String entry) {
        return lines.indexOf(entry) + 1;
    }
}
