package dev.tipoff.bench.matching;

import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.SearchSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.KStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.Term;
import org.apache.lucene.monitor.MatchingQueries;
import org.apache.lucene.monitor.Monitor;
import org.apache.lucene.monitor.MonitorConfiguration;
import org.apache.lucene.monitor.MonitorQuery;
import org.apache.lucene.monitor.MultipassTermFilteredPresearcher;
import org.apache.lucene.monitor.Presearcher;
import org.apache.lucene.monitor.QueryMatch;
import org.apache.lucene.monitor.TermFilteredPresearcher;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.QueryBuilder;

/** Lucene Monitor in this process, with its queries on the heap. Title and body are two values of one field. */
final class LuceneMonitor implements Baseline, AutoCloseable {
    private static final String STEMMED = "stemmed";
    private static final String EXACT = "exact";

    /** Each commit reads all of the terms so far. */
    private static final int QUERIES_A_COMMIT = 100_000;

    private final Analyzer analyzer = new English();
    private final QueryBuilder queries = new QueryBuilder(analyzer);
    private final Set<String> fields = new HashSet<>(Set.of(STEMMED));
    private final Monitor monitor;
    private int size;

    private LuceneMonitor(Presearcher presearcher) {
        try {
            // No query is ever deleted, so a purge would only disturb a round.
            MonitorConfiguration configuration = new MonitorConfiguration()
                    .setPurgeFrequency(1, TimeUnit.DAYS)
                    .setQueryUpdateBufferSize(QUERIES_A_COMMIT);
            monitor = new Monitor(analyzer, new CompactPresearcher(presearcher), configuration);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static LuceneMonitor standard() {
        return new LuceneMonitor(new TermFilteredPresearcher());
    }

    static LuceneMonitor threePass() {
        return new LuceneMonitor(new MultipassTermFilteredPresearcher(3));
    }

    /** They are numbered on from those that it has. */
    void add(List<SearchSpec> searches) {
        StepProgress progress = new StepProgress("loading Lucene Monitor's queries", searches.size());
        if (SearchSpec.anyExact(searches)) {
            fields.add(EXACT);
        }
        List<MonitorQuery> numbered = new ArrayList<>();
        for (SearchSpec search : searches) {
            BooleanQuery.Builder all = new BooleanQuery.Builder();
            search.parts()
                    .forEach(part ->
                            all.add(query(part), part instanceof SearchSpec.Without ? Occur.MUST_NOT : Occur.MUST));
            numbered.add(new MonitorQuery(Integer.toString(size++), all.build()));
        }
        try {
            monitor.register(numbered);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        progress.finish();
    }

    @Override
    public List<Hit> match(NumberedArticle article) {
        Document document = new Document();
        for (String field : fields) {
            document.add(new TextField(field, article.title(), Field.Store.NO));
            document.add(new TextField(field, article.body(), Field.Store.NO));
        }
        try {
            MatchingQueries<QueryMatch> found = monitor.match(document, QueryMatch.SIMPLE_MATCHER);
            if (!found.getErrors().isEmpty()) {
                throw new BenchFailure(
                        "Lucene Monitor failed on article " + article.number() + ": " + found.getErrors());
            }
            return found.getMatches().stream()
                    .map(match -> new Hit(article.number(), Integer.parseInt(match.getQueryId())))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        monitor.close();
    }

    private Query query(SearchSpec.Part part) {
        if (part instanceof SearchSpec.Phrase phrase) {
            return queries.createPhraseQuery(EXACT, phrase.text());
        }
        if (part instanceof SearchSpec.Prefix prefix) {
            return new PrefixQuery(new Term(EXACT, prefix.start()));
        }
        if (part instanceof SearchSpec.Either either) {
            return new BooleanQuery.Builder()
                    .add(word(either.one()), Occur.SHOULD)
                    .add(word(either.other()), Occur.SHOULD)
                    .build();
        }
        return word(part instanceof SearchSpec.Without without ? without.word() : part.typed());
    }

    private Query word(String word) {
        return queries.createPhraseQuery(STEMMED, word);
    }

    /** Case, accents and possessives do not count, nor does inflection in the stemmed field. */
    private static final class English extends Analyzer {
        English() {
            super(PER_FIELD_REUSE_STRATEGY);
        }

        @Override
        protected TokenStreamComponents createComponents(String field) {
            StandardTokenizer tokenizer = new StandardTokenizer();
            TokenStream folded = new ASCIIFoldingFilter(new LowerCaseFilter(new EnglishPossessiveFilter(tokenizer)));
            return new TokenStreamComponents(tokenizer, field.equals(STEMMED) ? new KStemFilter(folded) : folded);
        }

        @Override
        public int getPositionIncrementGap(String field) {
            return 1000;
        }
    }
}
