package dev.tipoff.servers.inbox;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.internal.server.BaseCommand;
import org.subethamail.smtp.server.Session;

/**
 * SMTP's DATA. SubEthaSMTP's own takes a lock for every byte, and keeps a refused transaction open although RFC 5321
 * ends it whatever the reply.
 */
final class BulkDataCommand extends BaseCommand {
    private static final int CHUNK = 8192;
    private static final long CRLF = 0x0D0A;
    private static final long CRLF_DOT = 0x0D0A2E;
    private static final long CRLF_DOT_CRLF = 0x0D0A2E0D0AL;

    BulkDataCommand() {
        super("DATA", "Takes the message, up to a line with only a dot.");
    }

    @Override
    public void execute(String command, Session session) throws IOException, DropConnectionException {
        if (session.getRecipientCount() == 0) {
            session.sendResponse("503 5.5.1 Name a sender and a recipient first");
            return;
        }
        session.sendResponse("354 End data with <CR><LF>.<CR><LF>");
        try {
            session.getMessageHandler().data(new ByteArrayInputStream(readMessage(session.getRawInput())));
            session.sendResponse("250 Ok");
        } catch (DropConnectionException drop) {
            throw drop;
        } catch (RejectException refusal) {
            session.sendResponse(refusal.getErrorResponse());
        } finally {
            session.resetMailTransaction();
        }
    }

    /** Reads up to the closing line and no further, and drops the dot that a sender puts before a leading one. */
    static byte[] readMessage(InputStream buffered) throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        byte[] chunk = new byte[CHUNK];
        // The last five bytes, newest lowest. The DATA line's own end comes before the first.
        long recent = CRLF;
        while (true) {
            buffered.mark(CHUNK);
            int length = buffered.read(chunk);
            if (length < 0) {
                throw new EOFException("The connection closed in the middle of a mail");
            }
            int kept = 0;
            for (int i = 0; i < length; i++) {
                recent = (recent << 8 | (chunk[i] & 0xFF)) & 0xFF_FFFF_FFFFL;
                boolean leadingDot = (recent & 0xFF_FFFF) == CRLF_DOT;
                if (!leadingDot) {
                    chunk[kept++] = chunk[i];
                }
                if (recent == CRLF_DOT_CRLF) {
                    buffered.reset();
                    buffered.skipNBytes(i + 1L);
                    message.write(chunk, 0, kept);
                    return Arrays.copyOf(message.toByteArray(), message.size() - 2);
                }
            }
            message.write(chunk, 0, kept);
        }
    }
}
