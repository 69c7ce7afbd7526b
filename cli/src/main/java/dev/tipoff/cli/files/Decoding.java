package dev.tipoff.cli.files;

import dev.tipoff.core.input.BadInput;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/** Decodes a file so that bad bytes spoil only the record that they are in. */
record Decoding(Charset charset) {
    /** A noncharacter. The usual U+FFFD would not do, since sound files contain it too. */
    private static final String UNDECODABLE = "\uFFFF";

    BufferedReader open(InputStream bytes) {
        return new BufferedReader(new InputStreamReader(
                bytes,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(UNDECODABLE)));
    }

    void check(String text) {
        if (text.contains(UNDECODABLE)) {
            throw refusal();
        }
    }

    BadInput refusal() {
        return new BadInput("This is not " + charset + " text. Save the file as CSV or JSON in UTF-8, or name its"
                + " encoding, such as --encoding windows-1252 or --encoding UTF-16.");
    }
}
