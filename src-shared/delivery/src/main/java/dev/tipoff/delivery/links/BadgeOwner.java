package dev.tipoff.delivery.links;

import dev.tipoff.core.publication.Publication;
import org.jspecify.annotations.Nullable;

/** @param publication absent for a badge that counts them all */
public record BadgeOwner(String subscriberId, @Nullable Publication publication) {}
