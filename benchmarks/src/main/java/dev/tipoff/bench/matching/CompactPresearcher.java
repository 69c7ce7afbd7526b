package dev.tipoff.bench.matching;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.BiPredicate;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.monitor.Presearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;

/**
 * Indexes the very terms that another presearcher does, and searches as it does. Lucene's own hold a block of 32 KB for
 * each field of a query until it is committed, which makes loading a million of them slow.
 */
final class CompactPresearcher extends Presearcher {
    private final Presearcher original;

    CompactPresearcher(Presearcher original) {
        this.original = original;
    }

    @Override
    public Query buildQuery(LeafReader reader, BiPredicate<String, BytesRef> termAcceptor) {
        return original.buildQuery(reader, termAcceptor);
    }

    @Override
    public Document indexQuery(Query query, Map<String, String> metadata) {
        Document compact = new Document();
        for (IndexableField field : original.indexQuery(query, metadata)) {
            try (TokenStream terms = ((Field) field).tokenStreamValue()) {
                TermToBytesRefAttribute term = terms.getAttribute(TermToBytesRefAttribute.class);
                terms.reset();
                while (terms.incrementToken()) {
                    compact.add(new StringField(field.name(), BytesRef.deepCopyOf(term.getBytesRef()), Field.Store.NO));
                }
                terms.end();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return compact;
    }
}
