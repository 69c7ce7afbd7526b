package dev.tipoff.bench.matching;

import dev.tipoff.bench.measure.Timing;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;

/** Another way to match articles, one after another on the caller's thread. */
public interface Baseline {
    enum Kind {
        PLAIN_LOOP("loop", "plain loop"),
        MONITOR("monitor", "Lucene Monitor"),
        THREE_PASS("three-pass", "Lucene Monitor, three-pass"),
        EVALUATION("evaluation", "plain evaluation");

        private final String option;
        private final String label;

        Kind(String option, String label) {
            this.option = option;
            this.label = label;
        }

        String label() {
            return label;
        }

        @Override
        public String toString() {
            return option;
        }
    }

    /** What a baseline made of the first so many of some articles. */
    record Trial(List<NumberedArticle> articles, List<Hit> hits, Timing timing) {}

    List<Hit> match(NumberedArticle article);

    /** Whether the query language says, for this pair, if there is a match. */
    default boolean decides(NumberedArticle article, int reader) {
        return true;
    }

    /** How many articles a trial takes even when its time is up. */
    default int fewestArticles() {
        return 1;
    }

    /** Stops at the first article that ends after the time is up. Elasticsearch's share is left for the caller. */
    default Trial trial(List<NumberedArticle> articles, double seconds) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        List<Hit> hits = new ArrayList<>();
        long cpu = threads.getCurrentThreadCpuTime();
        long start = System.nanoTime();
        int done = 0;
        do {
            hits.addAll(match(articles.get(done++)));
        } while (done < articles.size() && (done < fewestArticles() || StepProgress.secondsSince(start) < seconds));
        double cpuMillis = (threads.getCurrentThreadCpuTime() - cpu) / 1e6;
        return new Trial(
                articles.subList(0, done), hits, new Timing(done, StepProgress.secondsSince(start), 0, cpuMillis));
    }

    default Trial trial(List<NumberedArticle> articles) {
        return trial(articles, Double.POSITIVE_INFINITY);
    }
}
