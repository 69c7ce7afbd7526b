package dev.tipoff.bench.measure;

/**
 * What some articles took to match.
 *
 * @param ownCpuMillis of the percolator service, or of a baseline's thread
 */
public record Timing(int articles, double seconds, double clusterCpuMillis, double ownCpuMillis) {
    public Timing withClusterCpu(double millis) {
        return new Timing(articles, seconds, millis, ownCpuMillis);
    }

    public double rate() {
        return articles / seconds;
    }

    public double millisEach() {
        return 1000 / rate();
    }

    public double clusterCpuEach() {
        return clusterCpuMillis / articles;
    }

    public double ownCpuEach() {
        return ownCpuMillis / articles;
    }

    public double cpuEach() {
        return clusterCpuEach() + ownCpuEach();
    }
}
