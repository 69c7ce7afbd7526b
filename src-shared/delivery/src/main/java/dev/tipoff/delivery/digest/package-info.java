/** Digests, which a drain starts and a notifier may finish. {@code DigestCheck} is the way in, {@code CandidateSearch}
 * finds what is left to tell, {@code DigestSelection} chooses what is listed, and {@code DigestComposer} has it rendered. */
package dev.tipoff.delivery.digest;
