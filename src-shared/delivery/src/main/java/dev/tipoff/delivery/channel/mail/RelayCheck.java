package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.store.relay.RelayProblems;
import dev.tipoff.store.relay.RelayProblems.RelayProblem;
import dev.tipoff.store.relay.SmtpStep;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;

/** Says what any process of the install has found wrong with the relay. While no mail goes, it probes the relay. */
@Singleton
public class RelayCheck implements OperationalCheck {

    /** Some relays count each RCPT TO against a sending limit, so most probes of a sound relay only log in. */
    private static final int LOGINS_FOR_EACH_ENVELOPE = 20;

    private final RelayProblems problems;
    private final RelayStatus status;
    private final RelayProbe probe;
    private final SmtpRelay relay;
    private final Duration interval;
    private boolean probing;
    private long dueAt = System.nanoTime();
    private long acceptedBefore;
    private List<RelayProblem> problemsBefore = List.of();
    private int probes;

    RelayCheck(RelayProblems problems, RelayStatus status, RelayProbe probe, SmtpRelay relay, MailSettings settings) {
        this.problems = problems;
        this.status = status;
        this.probe = probe;
        this.relay = relay;
        this.interval = settings.probeInterval();
    }

    @Override
    public String name() {
        return "relay";
    }

    /** It does not wait for a probe, whose finding is in a later answer. */
    @Override
    public Uni<List<String>> problems() {
        return problems.all()
                .invoke(this::probeIfDue)
                .map(all -> all.stream()
                        .map(problem -> problem.description() + " (Seen by " + problem.program() + ".)")
                        .toList());
    }

    /** Another program's new problem is looked at at once: only a program that has met it can tell when it is over. */
    private synchronized void probeIfDue(List<RelayProblem> standing) {
        boolean news = standing.stream().anyMatch(it -> !status.isOwn(it) && !problemsBefore.contains(it));
        if (probing || interval.isZero() || !(news || System.nanoTime() - dueAt >= 0)) {
            return;
        }
        boolean idle = status.acceptedCount() == acceptedBefore;
        acceptedBefore = status.acceptedCount();
        problemsBefore = standing;
        dueAt = System.nanoTime() + interval.toNanos();
        if (idle || !standing.isEmpty()) {
            boolean withEnvelope = !standing.isEmpty() || probes++ % LOGINS_FOR_EACH_ENVELOPE == 0;
            probing = true;
            BackgroundJob.run("Probing the relay", () -> withEnvelope ? tryEnvelope() : note(relay.logIn()))
                    .subscribe()
                    .with(done -> endProbe());
        }
    }

    private synchronized void endProbe() {
        probing = false;
    }

    private Uni<Void> tryEnvelope() {
        return probe.tryControls().chain(controls -> {
            List<RelayProbe.Trial> trials = controls.trials();
            if (trials.isEmpty()) {
                return note(relay.offer(new SmtpTransaction(List.of())));
            }
            RelayReply last = trials.get(trials.size() - 1).reply();
            boolean oneReadersOwn = trials.size() == 1 && last.namesMailbox();
            return note(Uni.createFrom().item(oneReadersOwn ? RelayReply.passed(SmtpStep.SENDER) : last));
        });
    }

    private Uni<Void> note(Uni<RelayReply> outcome) {
        return outcome.invoke(reply -> {
                    if (reply.isAccepted()) {
                        status.passed(reply.step());
                    } else {
                        status.reportOutage(reply);
                    }
                })
                .replaceWithVoid();
    }
}
