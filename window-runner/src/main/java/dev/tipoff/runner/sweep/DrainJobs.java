package dev.tipoff.runner.sweep;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.messaging.backlog.Backlog;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobSpec;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import io.fabric8.kubernetes.api.model.batch.v1.JobTemplateSpec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one install's drain Jobs are called, and how they are made and read. A topic's Jobs are numbered, so one that
 * has ended stays for its logs, until its template's time to live is over, and is in nobody's way.
 */
final class DrainJobs {

    private static final String INSTALL = "tipoff.dev/install";
    private static final String TOPIC = "tipoff.dev/topic";
    private static final String ATTEMPT = "tipoff.dev/attempt";
    private static final Set<String> ENDINGS = Set.of("Complete", "Failed");

    private final String install;

    /** Installs that share a namespace differ in their prefix or, if they have their own brokers, in their template. */
    DrainJobs(Prefix prefix, String templateName) {
        this.install = Sha256.key(prefix.value(), templateName).substring(0, 12);
    }

    Map<String, String> selector() {
        return Map.of(INSTALL, install);
    }

    /** How many drains run, or are about to, for each topic. */
    static Map<String, Integer> running(List<Job> jobs) {
        return jobs.stream()
                .filter(job -> !hasEnded(job))
                .collect(Collectors.toMap(job -> label(job, TOPIC), DrainJobs::unfinishedDrains, Integer::sum));
    }

    /** Fills the template in, which must not be used again. Its first container is the drain. */
    Job next(JobTemplateSpec template, Backlog backlog, int count, List<Job> known) {
        String attempt = Integer.toString(lastAttempt(backlog.topic(), known) + 1);
        Map<String, String> labels = Map.of(INSTALL, install, TOPIC, backlog.topic(), ATTEMPT, attempt);

        JobSpec spec = template.getSpec();
        spec.setCompletionMode("Indexed");
        spec.setCompletions(count);
        spec.setParallelism(count);
        spec.getTemplate().setMetadata(labelled(spec.getTemplate().getMetadata(), labels));
        spec.getTemplate().getSpec().getContainers().get(0).setArgs(List.of("drain", "--of=" + count, backlog.topic()));

        Job job = new Job();
        job.setMetadata(labelled(template.getMetadata(), labels));
        job.getMetadata().setName(name(backlog.topic(), attempt));
        job.setSpec(spec);
        return job;
    }

    /**
     * A pod's host name is this name and its index, and must be a DNS label of 63 characters at most. An ended window's
     * topic has up to 50. The hash also keeps apart the prefixes that differ only in their punctuation.
     */
    private String name(String topic, String attempt) {
        return topic.replaceAll("[._]", "-") + "-"
                + Sha256.key(install, attempt).substring(0, 8);
    }

    private static int lastAttempt(String topic, List<Job> jobs) {
        return jobs.stream()
                .filter(job -> label(job, TOPIC).equals(topic))
                .map(job -> label(job, ATTEMPT))
                .filter(attempt -> attempt.matches("[0-9]{1,9}"))
                .mapToInt(Integer::parseInt)
                .max()
                .orElse(0);
    }

    private static boolean hasEnded(Job job) {
        return status(job).getConditions().stream()
                .anyMatch(condition -> ENDINGS.contains(condition.getType()) && "True".equals(condition.getStatus()));
    }

    private static int unfinishedDrains(Job job) {
        int all = requireNonNullElse(job.getSpec().getCompletions(), 1);
        return Math.max(1, all - requireNonNullElse(status(job).getSucceeded(), 0));
    }

    private static JobStatus status(Job job) {
        return requireNonNullElse(job.getStatus(), new JobStatus());
    }

    private static String label(Job job, String key) {
        return job.getMetadata().getLabels().getOrDefault(key, "");
    }

    private static ObjectMeta labelled(@Nullable ObjectMeta inherited, Map<String, String> labels) {
        ObjectMeta metadata = requireNonNullElse(inherited, new ObjectMeta());
        metadata.getLabels().putAll(labels);
        return metadata;
    }
}
