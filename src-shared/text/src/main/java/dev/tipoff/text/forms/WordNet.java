package dev.tipoff.text.forms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Princeton's WordNet 3.1, by part of speech: the dictionary forms of single words, and the irregular forms. */
enum WordNet {
    NOUN("noun"),
    VERB("verb"),
    ADJECTIVE("adj"),
    ADVERB("adv");

    // Filled once, and never changed.
    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<String> lemmas;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Map<String, List<String>> irregular = new HashMap<>();

    private final String file;

    WordNet(String part) {
        this.file = part;
        Set<String> listed = new HashSet<>();
        read("index." + part, (lemma, senses) -> listed.add(lemma));
        this.lemmas = Set.copyOf(listed);
        read(
                part + ".exc",
                (form, bases) -> irregular.put(
                        form,
                        List.of(bases.split(" ", -1)).stream()
                                .filter(base -> lemmas.contains(base) && !base.equals(form))
                                .toList()));
    }

    static boolean isListed(String word) {
        return NOUN.has(word) || VERB.has(word) || ADJECTIVE.has(word) || ADVERB.has(word);
    }

    /**
     * The lemmas that its sample of everyday text has, or that are several parts of speech. It leaves out the nouns that it
     * always writes with a capital.
     */
    static Set<String> common() {
        Set<String> common = new HashSet<>();
        for (WordNet part : values()) {
            read("index." + part.file, (lemma, senses) -> {
                // After the part of speech come the counts of senses and pointers, the pointers, and two counts more.
                String[] columns = senses.split(" ", -1);
                if (!columns[4 + Integer.parseInt(columns[2])].equals("0") || (part != NOUN && NOUN.has(lemma))) {
                    common.add(lemma);
                }
            });
        }
        Set<String> names = new HashSet<>(common);
        names.removeIf(lemma -> VERB.has(lemma) || ADJECTIVE.has(lemma) || ADVERB.has(lemma));

        read("data.noun", (offset, synset) -> {
            // After two codes come the count of its words, in hex, and each word with a number.
            String[] columns = synset.substring(0, synset.indexOf('|')).split(" ", -1);
            for (int word = 0; word < Integer.parseInt(columns[2], 16); word++) {
                names.remove(columns[3 + 2 * word]);
            }
        });
        common.removeAll(names);
        return Set.copyOf(common);
    }

    boolean has(String lemma) {
        return lemmas.contains(lemma);
    }

    /** The lemmas of which this is an irregular form. */
    List<String> basesOf(String form) {
        return irregular.getOrDefault(form, List.of());
    }

    /** Gives each line's first word and its rest. The licence's lines start with a space, and phrases have a {@code _}. */
    private static void read(String file, BiConsumer<String, String> entry) {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                requireNonNull(WordNet.class.getResourceAsStream("/net/sf/extjwnl/data/wordnet/wn31/" + file)),
                UTF_8))) {
            lines.lines().forEach(line -> {
                String word = line.substring(0, Math.max(0, line.indexOf(' ')));
                if (!word.isEmpty() && word.indexOf('_') < 0 && word.indexOf('-') < 0) {
                    entry.accept(word, line.substring(word.length() + 1));
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
