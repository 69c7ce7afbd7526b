package dev.tipoff.delivery.render;

import dev.tipoff.core.schedule.Frequency;
import org.jspecify.annotations.Nullable;

/**
 * A digest's frequency, which a template shows in the reader's language. It equals its name in the API, such as {@code
 * daily}, so that {@code {#if digest.frequency == 'daily'}} holds in every language.
 */
public record FrequencyWord(Frequency frequency, String word) {
    @Override
    public boolean equals(@Nullable Object other) {
        return frequency.label().equals(other instanceof FrequencyWord same ? same.frequency.label() : other);
    }

    @Override
    public int hashCode() {
        return frequency.label().hashCode();
    }

    @Override
    public String toString() {
        return word;
    }
}
