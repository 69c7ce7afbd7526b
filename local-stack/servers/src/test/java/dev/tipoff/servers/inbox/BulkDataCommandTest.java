package dev.tipoff.servers.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class BulkDataCommandTest {
    @Test
    void readsTheMessageAndLeavesTheNextCommandWhereverAChunkEnds() throws IOException {
        for (int padding = 8160; padding < 8200; padding++) {
            String line = "x".repeat(padding) + "\r\n";
            InputStream wire = wire("..top\r\n" + line + "..\r\nü.\r\n.\r\nQUIT\r\n");

            assertThat(BulkDataCommand.readMessage(wire)).asString(UTF_8).isEqualTo(".top\r\n" + line + ".\r\nü.\r\n");
            assertThat(wire.readAllBytes()).asString(UTF_8).isEqualTo("QUIT\r\n");
        }
    }

    @Test
    void aMessageMayBeEmptyButNotCutShort() throws IOException {
        assertThat(BulkDataCommand.readMessage(wire(".\r\n"))).isEmpty();
        assertThatThrownBy(() -> BulkDataCommand.readMessage(wire("half\r\n"))).isInstanceOf(EOFException.class);
    }

    private static InputStream wire(String text) {
        return new BufferedInputStream(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }
}
