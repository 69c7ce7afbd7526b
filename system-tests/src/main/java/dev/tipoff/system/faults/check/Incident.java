package dev.tipoff.system.faults.check;

import java.time.Instant;
import java.util.List;

/**
 * A fault that can keep a sender from recording a mail which the relay took. Other faults excuse no repeat.
 *
 * @param delays whether it can also hold a mail back until another sender has taken it over
 */
public record Incident(String name, List<SendingProcess> senders, Instant from, Instant until, boolean delays) {}
