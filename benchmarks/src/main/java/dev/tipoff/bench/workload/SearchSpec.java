package dev.tipoff.bench.workload;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** For the plain evaluation, a word of it may end in a star. */
    public record Phrase(String text) implements Part {
        @Override
        public String typed() {
            return '"' + text + '"';
        }
    }

    public record Either(List<Part> options) implements Part {
        public Either(String one, String other) {
            this(List.of(new Word(one), new Word(other)));
        }

        @Override
        public String typed() {
            return options.stream().map(Part::typed).collect(joining(" OR ", "(", ")"));
        }
    }

    public record Without(Part excluded) implements Part {
        public Without(String word) {
            this(new Word(word));
        }

        @Override
        public String typed() {
            return "-" + excluded.typed();
        }
    }

    public record Prefix(String start) implements Part {
        @Override
        public String typed() {
            return start + "*";
        }
    }

    // Of the baselines, only the plain evaluation knows the parts below.

    public record Suffix(String end) implements Part {
        @Override
        public String typed() {
            return "*" + end;
        }
    }

    /** One word or several, in this letter case. */
    public record Cased(String text) implements Part {
        @Override
        public String typed() {
            return "case:" + (text.contains(" ") ? '"' + text + '"' : text);
        }
    }

    public record Near(Part left, Part right, int gap, boolean ordered) implements Part {
        @Override
        public String typed() {
            return left.typed() + (ordered ? " ONEAR/" : " NEAR/") + gap + " " + right.typed();
        }
    }

    public record AtLeast(int count, Part counted) implements Part {
        @Override
        public String typed() {
            return "ATLEAST/" + count + "(" + counted.typed() + ")";
        }
    }

    public record InTitle(Part part) implements Part {
        @Override
        public String typed() {
            return "intitle:" + part.typed();
        }
    }

    public record Site(String domain) implements Part {
        @Override
        public String typed() {
            return "site:" + domain;
        }
    }

    public record InList(String list) implements Part {
        @Override
        public String typed() {
            return "list:" + list;
        }
    }

    public record SourceInList(String list) implements Part {
        @Override
        public String typed() {
            return "source:list:" + list;
        }
    }

    /** Of a keyword or a boolean field. */
    public record Value(String field, String value) implements Part {
        @Override
        public String typed() {
            return field + ":" + value;
        }
    }

    /** With its bounds, of which it has at least one. */
    public record Range(
            String field, @Nullable Integer least, @Nullable Integer most) implements Part {
        @Override
        public String typed() {
            return field + ":" + (least == null ? "<=" + most : most == null ? ">=" + least : least + ".." + most);
        }
    }

    /** A date after that day, or else one that is not. */
    public record Day(String field, boolean after, LocalDate day) implements Part {
        @Override
        public String typed() {
            return field + (after ? ":>" : ":<=") + day;
        }
    }

    public record Within(String field, double lat, double lon, int kilometres) implements Part {
        @Override
        public String typed() {
            return field + ":within(" + lat + "," + lon + "," + kilometres + "km)";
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
