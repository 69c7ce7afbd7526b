package dev.tipoff.runner.sweep;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.messaging.backlog.Backlog;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobList;
import io.fabric8.kubernetes.api.model.batch.v1.JobTemplateSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Runs drains as Kubernetes Jobs in the sweep's own namespace. It takes no lock: sweeps that saw the same Jobs choose
 * the same name for the next, and the API server lets one of them have it.
 */
class JobDrains implements Drains {

    private final KubernetesClient cluster;
    private final String templateName;
    private final DrainJobs jobs;

    /** As {@link #running()} found them. Asking again before a start would give a rival's Job a successor. */
    private List<Job> known = List.of();

    JobDrains(KubernetesClient cluster, Prefix prefix, String templateName) {
        this.cluster = cluster;
        this.templateName = templateName;
        this.jobs = new DrainJobs(prefix, templateName);
    }

    @Override
    public <T> T exclusively(Supplier<T> sweep) {
        return sweep.get();
    }

    @Override
    public Map<String, Integer> running() {
        try {
            known = cluster.resources(Job.class, JobList.class)
                    .withLabels(jobs.selector())
                    .list()
                    .getItems();
        } catch (KubernetesClientException e) {
            throw outage(e);
        }
        return DrainJobs.running(known);
    }

    @Override
    public boolean start(Backlog backlog, int count) {
        try {
            cluster.resources(Job.class, JobList.class)
                    .resource(jobs.next(template(), backlog, count, known))
                    .create();
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HTTP_CONFLICT) {
                return false;
            }
            throw outage(e);
        }
    }

    @Override
    public boolean hasMadeRoom() {
        return false;
    }

    private JobTemplateSpec template() {
        CronJob holder = cluster.resources(CronJob.class).withName(templateName).get();
        if (holder == null) {
            throw Outage.of(
                    server(),
                    "namespace " + cluster.getNamespace() + " has no CronJob " + templateName
                            + ", which tipoff.sweep.job-template names");
        }
        return holder.getSpec().getJobTemplate();
    }

    private Outage outage(KubernetesClientException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String cause = failure.getStatus() != null && failure.getStatus().getMessage() != null
                ? failure.getStatus().getMessage()
                : root.toString();
        return failure.getCode() == HTTP_UNAUTHORIZED || failure.getCode() == HTTP_FORBIDDEN
                ? Outage.refusedLogin(server(), cause)
                : Outage.of(server(), cause);
    }

    private String server() {
        return "Kubernetes at " + cluster.getMasterUrl();
    }
}
