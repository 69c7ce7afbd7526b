package dev.tipoff.text.match;

import java.util.List;

/** Finished terms to look for. Elasticsearch and {@link AnalysedText} each answer these, and nothing else. */
public sealed interface Lookup {

    /** Never empty. */
    List<String> terms();

    /** Any one of these among a text's words. */
    record AnyWord(List<String> terms) implements Lookup {}

    /** Words with these keys, one after another. */
    record Keys(List<String> terms) implements Lookup {}

    /** Words with these spellings, one after another. */
    record Phrase(List<String> terms) implements Lookup {}

    /** The same, but the last is only the start of a word. */
    record Prefix(List<String> terms) implements Lookup {

        /** Those of a text's {@link AnalysedText#starts} that every match has. */
        public List<String> starts() {
            String last = terms.get(terms.size() - 1);
            boolean isShort = last.codePointCount(0, last.length()) < AnalysedText.START_LENGTH;
            return terms.subList(0, terms.size() - (isShort ? 1 : 0)).stream()
                    .map(AnalysedText::startOf)
                    .distinct()
                    .toList();
        }

        /** Whether it is one of those itself, and so needs no search among a text's words. */
        public boolean isStart() {
            return terms.size() == 1 && starts().equals(terms);
        }
    }

    /** Two or more words with these spellings, in any order, with at most so many others among them. */
    record Near(List<String> terms, int gaps) implements Lookup {}
}
