package dev.tipoff.servers.inbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** What a receiving server sends back about a mail. */
public final class Reports {
    private Reports() {}

    public static String headersOf(ReceivedMail mail) {
        return new String(mail.raw(), ISO_8859_1).split("\r\n\r\n", 2)[0] + "\r\n";
    }

    /** RFC 3464, with the mail's headers. */
    public static String failure(ReceivedMail mail, String reply) {
        return deliveryStatus("failed", mail.recipient(), reply, headersOf(mail));
    }

    /** @param reply such as {@code 550 5.1.1 No such user} */
    public static String deliveryStatus(String action, String recipient, String reply, String headers) {
        return report("delivery-status", """
                Reporting-MTA: dns; mx.example.net

                Final-Recipient: rfc822; %s
                Action: %s
                Status: %s
                Diagnostic-Code: smtp; %s
                """.formatted(recipient, action, reply.split(" ", -1)[1], reply), headers);
    }

    /** RFC 5965, with the recipient taken out as RFC 6590 allows. */
    public static String complaint(ReceivedMail mail) {
        return report(
                "feedback-report",
                "Feedback-Type: abuse\nUser-Agent: Reporter/1\nVersion: 1\n",
                headersOf(mail).replace(mail.recipient(), "redacted@example.net"));
    }

    private static String report(String type, String fields, String headers) {
        return """
                From: MAILER-DAEMON@mx.example.net
                To: bounces@example.org
                Subject: About your mail
                Content-Type: multipart/report; report-type=%1$s; boundary=part

                --part

                This is a report about the mail below.
                --part
                Content-Type: message/%1$s

                %2$s
                --part
                Content-Type: text/rfc822-headers

                %3$s
                --part--
                """.formatted(type, fields, headers).replaceAll("\r?\n", "\r\n");
    }
}
