package dev.tipoff.notifier.web.editor;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.query.QueryError;
import dev.tipoff.delivery.render.ArticleView;
import io.quarkus.qute.TemplateData;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search would bring, as a template sees it. Before anything is typed, all of it is empty.
 *
 * @param notice why there is no preview just now
 * @param limited the cause of that is the client's rate
 */
@TemplateData
public record Preview(
        @Nullable String notice,
        boolean limited,
        @Nullable Fault fault,
        @Nullable String interpretation,
        List<Note> warnings,
        @Nullable MatchVolume volume,
        List<ArticleView> stories) {

    /**
     * A warning.
     *
     * @param words what the search box holds once its button is pressed. It is empty where there is no button
     */
    @TemplateData
    public record Note(String detail, String button, String words) {
        /** What a template gets for the note itself. */
        @Override
        public String toString() {
            return detail;
        }
    }

    /** A refused query, in three parts around the token at fault. They are empty where no one token is. */
    @TemplateData
    public record Fault(String detail, String before, String token, String after) {

        private static final int CONTEXT = 40;

        public static Fault of(String query, BadInput refusal, String detail) {
            Integer position = refusal instanceof QueryError error ? error.position() : null;
            if (position == null || position >= Text.length(query)) {
                return new Fault(detail, "", "", "");
            }
            int[] characters = query.codePoints().toArray();
            int end = position + 1;
            while (end < characters.length && end < position + CONTEXT && characters[end] != ' ') {
                end++;
            }
            int from = Math.max(0, position - CONTEXT);
            return new Fault(
                    detail,
                    new String(characters, from, position - from),
                    new String(characters, position, end - position),
                    new String(characters, end, Math.min(CONTEXT, characters.length - end)));
        }
    }

    static final Preview EMPTY = new Preview(null, false, null, null, List.of(), null, List.of());

    static Preview absent(String notice, boolean limited) {
        return new Preview(notice, limited, null, null, List.of(), null, List.of());
    }

    static Preview refused(Fault fault) {
        return new Preview(null, false, fault, null, List.of(), null, List.of());
    }
}
