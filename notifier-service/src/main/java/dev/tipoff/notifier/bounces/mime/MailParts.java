package dev.tipoff.notifier.bounces.mime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.input.Html;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.ContentType;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimePartDataSource;
import jakarta.mail.internet.MimeUtility;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A mail's headers, and its parts as text, in their order. An enclosed mail is one part. */
final class MailParts {

    /** @param type in lower case, without parameters */
    record TextPart(String type, String text) {}

    private static final int DEEPEST = 5;

    private final MimeBodyPart mail;
    private final List<TextPart> parts = new ArrayList<>();

    MailParts(byte[] raw, int length) {
        try {
            this.mail = new MimeBodyPart(new ByteArrayInputStream(raw, 0, length));
            collect(mail, 0);
        } catch (MessagingException | IOException e) {
            throw new IllegalStateException("Bytes in memory could not be read", e);
        }
    }

    List<TextPart> all() {
        return parts;
    }

    String headerLines() {
        try {
            return String.join("\n", Collections.list(mail.getAllHeaderLines()));
        } catch (MessagingException e) {
            throw new IllegalStateException("Headers in memory could not be read", e);
        }
    }

    /** Decoded, and empty where there is none. */
    String header(String name) {
        String value = "";
        try {
            value = MimeUtility.unfold(requireNonNullElse(mail.getHeader(name, null), ""));
            return MimeUtility.decodeText(value).strip();
        } catch (MessagingException | IOException unknownCharset) {
            return value;
        }
    }

    /** Servers cut and mangle the mail that they return, so a part that is not what it claims to be is read as plain text. */
    private void collect(MimeBodyPart part, int depth) throws MessagingException, IOException {
        try {
            ContentType type = new ContentType(part.getContentType());
            if (type.match("multipart/*") && depth < DEEPEST) {
                MimeMultipart children = new MimeMultipart(new MimePartDataSource(part));
                for (int i = 0; i < children.getCount(); i++) {
                    collect((MimeBodyPart) children.getBodyPart(i), depth + 1);
                }
            } else {
                String text = new String(
                        new MimePartDataSource(part).getInputStream().readAllBytes(),
                        charset(type.getParameter("charset")));
                parts.add(new TextPart(
                        type.getBaseType().toLowerCase(Locale.ROOT), type.match("text/html") ? Html.text(text) : text));
            }
        } catch (MessagingException | IOException malformed) {
            parts.add(new TextPart(
                    "text/plain", new String(part.getRawInputStream().readAllBytes(), UTF_8)));
        }
    }

    /** Java lacks UTF-7, which Exchange declares for text that is all but ASCII. */
    private static Charset charset(@Nullable String name) {
        try {
            return Charset.forName(MimeUtility.javaCharset(requireNonNullElse(name, "UTF-8")));
        } catch (IllegalArgumentException unknown) {
            return ISO_8859_1;
        }
    }
}
