package dev.tipoff.bench.delivery;

import dev.tipoff.bench.workload.Hit;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.servers.process.Polling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A relay that takes 20 ms over each mail, on any number of connections. It parses nothing until it is asked. */
final class SlowRelay implements AutoCloseable {
    static final int MILLIS = 20;

    record Arrival(Hit hit, ReceivedMail mail) {}

    private final BlockingQueue<ReceivedMail> mails = new LinkedBlockingQueue<>();
    private final Inbox inbox = Inbox.start(mails::add);

    SlowRelay() {
        inbox.onData(SlowRelay::afterDelay);
    }

    static Reply afterDelay(ReceivedMail any) {
        Polling.pause(Duration.ofMillis(MILLIS));
        return Reply.accept();
    }

    int port() {
        return inbox.port();
    }

    /** How many have come since the last {@link #take()}. */
    int waiting() {
        return mails.size();
    }

    List<Arrival> take() {
        List<ReceivedMail> taken = new ArrayList<>();
        mails.drainTo(taken);
        return taken.stream().map(mail -> new Arrival(Hit.in(mail), mail)).toList();
    }

    @Override
    public void close() {
        inbox.close();
    }
}
