package dev.tipoff.notifier.alerts;

import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an alert that its reader chooses.
 *
 * @param name absent where the query serves as the name
 */
public record AlertChoices(QueryText query, @Nullable String name, Schedule schedule) {}
