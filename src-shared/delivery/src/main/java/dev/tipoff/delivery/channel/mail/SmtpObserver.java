package dev.tipoff.delivery.channel.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads the commands that the mail client writes, for two things that the client cannot do: say how far a send had come
 * when the relay fell silent, and end a transaction before DATA.
 */
@Singleton
class SmtpObserver {

    /** A command that names this address is refused here, with {@link #STOPPED}, and never reaches the relay. */
    static final String STOP = "stop@tipoff.invalid";

    static final String STOPPED = "554 The probe ends here";

    private final Queue<SmtpTransaction> open = new ConcurrentLinkedQueue<>();

    <T> Uni<T> during(SmtpTransaction transaction, Uni<T> work) {
        return Uni.createFrom().deferred(() -> {
            open.add(transaction);
            return work.onTermination().invoke(() -> open.remove(transaction));
        });
    }

    /** For one connection, between the client and TLS. */
    ChannelHandler newHandler() {
        return new CommandReader();
    }

    /** Without pipelining, the client writes one line at a time. */
    private final class CommandReader extends ChannelOutboundHandlerAdapter {
        private @Nullable SmtpTransaction current;
        private boolean inContent;

        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise written) throws Exception {
            ByteBuf line = (ByteBuf) message;
            if (inContent) {
                readContent(line);
            } else {
                String command = line.toString(UTF_8);
                if (command.contains("<" + STOP + ">") || !readCommand(command, context)) {
                    line.release();
                    written.trySuccess();
                    context.executor()
                            .execute(() -> context.fireChannelRead(Unpooled.copiedBuffer(STOPPED + "\r\n", UTF_8))
                                    .fireChannelReadComplete());
                    return;
                }
            }
            super.write(context, message, written);
        }

        /** False for a recipient whom no transaction waits for: that send has timed out, and must go no further. */
        private boolean readCommand(String command, ChannelHandlerContext context) {
            if (command.startsWith("MAIL FROM:")) {
                current = null;
            } else if (command.startsWith("RCPT TO:")) {
                if (current == null) {
                    current = open.stream()
                            .filter(transaction -> transaction.adopt(command, context.channel()))
                            .findFirst()
                            .orElse(null);
                }
                if (current == null) {
                    return false;
                }
                current.namedRecipient();
            } else if (command.equals("DATA\r\n")) {
                inContent = true;
                requireNonNull(current).beganContent();
            }
            return true;
        }

        private void readContent(ByteBuf line) {
            if (line.readableBytes() == 3 && line.toString(UTF_8).equals(".\r\n")) {
                inContent = false;
                requireNonNull(current).endedContent();
            }
        }
    }
}
