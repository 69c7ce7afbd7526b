package dev.tipoff.delivery.channel.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.EmailAddress;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads the commands that the mail client writes, for three things that the client cannot do: say how far a send had
 * come when the relay fell silent, end a transaction before DATA, and write a mail in one piece and not line by line.
 */
@Singleton
class SmtpObserver {

    /** A command that names this address is refused here, with {@link #STOPPED}, and never reaches the relay. */
    static final String STOP = "stop@tipoff.invalid";

    static final String STOPPED = "554 The probe ends here";

    private static final int CONTENT_BYTES = 8192;

    private final Queue<SmtpTransaction> open = new ConcurrentLinkedQueue<>();
    private final Map<List<EmailAddress>, CompletableFuture<Void>> latest = new ConcurrentHashMap<>();

    /** A transaction is known by its first recipient. So of those with the same, each begins once the one before has named it. */
    <T> Uni<T> during(SmtpTransaction transaction, Uni<T> work) {
        return Uni.createFrom().deferred(() -> {
            List<EmailAddress> first =
                    transaction.recipients().stream().limit(1).toList();
            CompletableFuture<Void> before = first.isEmpty() ? null : latest.put(first, transaction.named());
            return (before == null
                            ? Uni.createFrom().voidItem()
                            : Uni.createFrom().completionStage(before.copy()))
                    .invoke(() -> open.add(transaction))
                    .chain(() -> work)
                    .onTermination()
                    .invoke(() -> {
                        open.remove(transaction);
                        latest.remove(first, transaction.named());
                        transaction.named().complete(null);
                    });
        });
    }

    /** For one connection, between the client and TLS. */
    ChannelHandler newHandler() {
        return new CommandReader();
    }

    /** Without pipelining, the client writes one line at a time. */
    private final class CommandReader extends ChannelOutboundHandlerAdapter {
        private @Nullable SmtpTransaction current;
        private @Nullable ByteBuf content;

        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise written) throws Exception {
            ByteBuf line = (ByteBuf) message;
            if (content != null) {
                collect(context, content, line, written);
                return;
            }
            String command = line.toString(UTF_8);
            if (command.contains("<" + STOP + ">") || !readCommand(command, context)) {
                line.release();
                written.trySuccess();
                context.executor()
                        .execute(() -> context.fireChannelRead(Unpooled.copiedBuffer(STOPPED + "\r\n", UTF_8))
                                .fireChannelReadComplete());
                return;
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
                current.named().complete(null);
            } else if (command.equals("DATA\r\n")) {
                content = Unpooled.buffer(CONTENT_BYTES);
                requireNonNull(current).beganContent();
            }
            return true;
        }

        private void collect(ChannelHandlerContext context, ByteBuf mail, ByteBuf line, ChannelPromise written)
                throws Exception {
            boolean isLast = line.readableBytes() == 3 && line.toString(UTF_8).equals(".\r\n");
            mail.writeBytes(line);
            line.release();
            if (isLast) {
                content = null;
                requireNonNull(current).endedContent();
                super.write(context, mail, written);
            } else {
                // The client writes the next line from this one's listener, which would overflow the stack in a long
                // mail.
                context.executor().execute(written::trySuccess);
            }
        }
    }
}
