package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.store.relay.RelayAcceptances;
import dev.tipoff.store.relay.RelayProblems;
import dev.tipoff.store.relay.RelayProblems.RelayProblem;
import dev.tipoff.store.relay.SmtpStep;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** What this process has seen of the relay lately. It tells the log and the other processes, and no send waits for that. */
@Singleton
class RelayStatus {

    private record Failed(SmtpStep step, Instant at) {}

    /** Failures of this many readers' mail in a row are taken to be the relay's. */
    private static final int EVERYBODY = 3;

    /** Sending slows down only after this many, since mail that would go may be queued behind them. */
    private static final int LONGEST_RUN = 100;

    private static final Duration BETWEEN_ACCEPTANCES = Duration.ofMillis(100);
    private static final Duration BETWEEN_CLEARINGS = Duration.ofSeconds(1);
    private static final Logger LOG = Logger.getLogger(RelayStatus.class);

    private final RelayAcceptances acceptances;
    private final RelayProblems problems;
    private final String relay;
    private final String program;
    private final Clock clock;
    private final Coalescer<Supplier<Uni<Void>>, Boolean> acceptanceWrites = latestOnly();
    private final Coalescer<Supplier<Uni<Void>>, Boolean> problemWrites = latestOnly();
    private final Map<Publication, RelayProblem> refusedSenders = new ConcurrentHashMap<>();
    private final AtomicLong accepted = new AtomicLong();
    private final AtomicBoolean reported = new AtomicBoolean();

    /** Whose mail has failed, and at which step, since the relay last got past that step. */
    private final Map<EmailAddress, Failed> run = new HashMap<>();

    private long nextClearing = System.nanoTime();

    RelayStatus(
            RelayAcceptances acceptances,
            RelayProblems problems,
            SmtpRelay relay,
            Clock clock,
            @ConfigProperty(name = "quarkus.application.name") String program) {
        this.acceptances = acceptances;
        this.problems = problems;
        this.relay = relay.name();
        this.program = program;
        this.clock = clock;
    }

    /** How many mails the relay has taken from this process. */
    long acceptedCount() {
        return accepted.get();
    }

    boolean isOwn(RelayProblem problem) {
        return problem.program().equals(program);
    }

    void accepted(EmailAddress to, Instant began) {
        accepted.incrementAndGet();
        write(acceptanceWrites, () -> acceptances.add(to, began).call(() -> Pause.of(BETWEEN_ACCEPTANCES)));
        passed(SmtpStep.CONTENT);
    }

    /** A mail or a probe has got past this step. */
    synchronized void passed(SmtpStep step) {
        run.values().removeIf(failed -> !failed.step().isAfter(step));
        if (reported.get() || step != SmtpStep.CONTENT || System.nanoTime() - nextClearing >= 0) {
            nextClearing = System.nanoTime() + BETWEEN_CLEARINGS.toNanos();
            write(problemWrites, () -> clear(step));
        }
    }

    /** Some process has had a mail taken that it began to send at this time. */
    synchronized void workedAt(Instant time) {
        run.values().removeIf(failed -> failed.at().isBefore(time));
    }

    synchronized void failed(EmailAddress to, SmtpStep step) {
        if (run.size() < LONGEST_RUN) {
            run.put(to, new Failed(step, clock.instant()));
        }
    }

    synchronized boolean failsEverybody() {
        return run.size() >= EVERYBODY;
    }

    synchronized boolean needsPauses() {
        return run.size() >= LONGEST_RUN;
    }

    synchronized void reportOutage(RelayReply reply) {
        String advice = switch (reply.step()) {
            case CONNECTION -> "Check that it runs, and the host, port, security and login in tipoff.mail.";
            case SENDER -> "Check that it allows tipoff.mail.from.";
            case RECIPIENT, CONTENT -> "Check its log, and your account with it.";
        };
        report(reply.step(), "takes no mail: " + reply.detail() + ". Mail waits until it does. " + advice);
    }

    /** Under a name of its own, so that no other sender's mail clears it. */
    Uni<Void> reportSender(Publication publication, RelayReply reply) {
        RelayProblem problem = new RelayProblem(
                program + ", for " + publication.name(),
                SmtpStep.SENDER,
                relay + " refuses the sender of the publication " + publication.name() + ": " + reply.detail()
                        + ". Its mail waits until that is allowed.");
        if (refusedSenders.put(publication, problem) == null) {
            LOG.warn(problem.description());
        }
        return problems.put(problem);
    }

    void senderAccepted(Publication publication) {
        RelayProblem over = refusedSenders.remove(publication);
        if (over != null) {
            BackgroundJob.run("Noting the relay's state", () -> problems.remove(over))
                    .subscribe()
                    .with(done -> {});
        }
    }

    /** For a failure that may be one mail's alone. */
    synchronized void reportDoubt(SmtpStep step, String detail) {
        report(
                step,
                "has taken no mail since it failed on one: " + detail + ". That mail waits. Check the relay's log.");
    }

    private void report(SmtpStep step, String what) {
        RelayProblem problem = new RelayProblem(program, step, relay + " " + what);
        if (!reported.getAndSet(true)) {
            LOG.warn(problem.description());
        }
        write(problemWrites, () -> problems.put(problem));
    }

    /** Another program may have a login, a sender or a network of its own. If this one failed too, they shared a cause. */
    private Uni<Void> clear(SmtpStep passed) {
        return problems.all().chain(all -> {
            List<RelayProblem> over =
                    all.stream().filter(it -> !it.step().isAfter(passed)).toList();
            boolean failedHere = over.stream().anyMatch(this::isOwn);
            if ((failedHere || passed == SmtpStep.CONTENT) && reported.getAndSet(false)) {
                LOG.infof("%s works again.", relay);
            }
            return Each.run(
                    over.stream()
                            .filter(it -> failedHere || it.step().isAfter(SmtpStep.SENDER))
                            .toList(),
                    1,
                    problems::remove);
        });
    }

    private static void write(Coalescer<Supplier<Uni<Void>>, Boolean> writes, Supplier<Uni<Void>> write) {
        writes.ask(write).subscribe().with(done -> {});
    }

    /** One write at a time, and of those that wait only the last. */
    private static Coalescer<Supplier<Uni<Void>>, Boolean> latestOnly() {
        return new Coalescer<>(
                1,
                Integer.MAX_VALUE,
                write -> "",
                waiting -> BackgroundJob.run("Noting the relay's state", waiting.get(waiting.size() - 1))
                        .replaceWith(Collections.nCopies(waiting.size(), true)));
    }
}
