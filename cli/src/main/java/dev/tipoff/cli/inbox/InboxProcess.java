package dev.tipoff.cli.inbox;

import dev.tipoff.servers.inbox.Inbox;
import java.io.IOException;
import java.nio.file.Path;

/** The process that {@code up} starts. Its arguments are a folder, the SMTP port and the page's port. */
public final class InboxProcess {
    private InboxProcess() {}

    public static void main(String[] args) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.err.println(thread.getName() + ": " + e));
        MailArchive archive = new MailArchive(Path.of(args[0]));
        Inbox smtp = Inbox.start(Integer.parseInt(args[1]), archive::add);
        InboxSite site = new InboxSite(archive, Integer.parseInt(args[2]));
        System.out.println("Holding " + archive.count() + " mails. SMTP is on port " + smtp.port()
                + ", and the page on " + site.port() + ".");
    }
}
