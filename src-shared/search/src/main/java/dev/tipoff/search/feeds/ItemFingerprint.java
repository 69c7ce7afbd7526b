package dev.tipoff.search.feeds;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an item is recognised by once its GUID or link has changed. All but the title, the numbers and the date are
 * short hashes, and what the item lacks is empty.
 *
 * @param ownId the id that the item would get by itself
 * @param name its GUID, or else its link, however a URL is spelt
 * @param bareName the same without tracking parameters and a revision counter
 * @param link however it is spelt, and without tracking parameters
 * @param folder the link up to its last slash, without digits
 * @param numbers those in the link
 */
public record ItemFingerprint(
        String ownId,
        String name,
        String bareName,
        String link,
        String folder,
        String numbers,
        String title,
        String text,
        @Nullable Instant published) {}
