package dev.tipoff.bench.workload;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;

/**
 * What a reader looks for: all of its parts. Tipoff gets it as typed text, and each baseline builds its own query from
 * the parts, so no parser or compiler is shared.
 */
public record SearchSpec(List<Part> parts) {
    public sealed interface Part {
        String typed();
    }

    public record Word(String text) implements Part {
        @Override
        public String typed() {
            return text;
        }
    }

    public record Phrase(String text) implements Part {
        @Override
        public String typed() {
            return '"' + text + '"';
        }
    }

    public record Either(String one, String other) implements Part {
        @Override
        public String typed() {
            return "(" + one + " OR " + other + ")";
        }
    }

    public record Without(String word) implements Part {
        @Override
        public String typed() {
            return "-" + word;
        }
    }

    public record Prefix(String start) implements Part {
        @Override
        public String typed() {
            return start + "*";
        }
    }

    public static SearchSpec ofWords(String words) {
        return new SearchSpec(
                Arrays.stream(words.split(" ", -1)).<Part>map(Word::new).toList());
    }

    public String typed() {
        return parts.stream().map(Part::typed).collect(joining(" "));
    }
}
