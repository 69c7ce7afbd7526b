package dev.tipoff.system.faults.check;

/**
 * A dead letter.
 *
 * @param place its topic, partition and offset
 * @param reader whom it was for, if its key is a subscriber's id
 */
public record SetAsideRecord(String place, String reader, String cause) {
    @Override
    public String toString() {
        return place + ", for " + reader + ": " + cause;
    }
}
