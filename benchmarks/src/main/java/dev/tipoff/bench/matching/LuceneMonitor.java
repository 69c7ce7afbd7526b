package dev.tipoff.bench.matching;

import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.SearchSpec;
import dev.tipoff.text.match.Lookup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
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
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/** Lucene Monitor in this process, with its queries on the heap. Title and body are two values of one field. */
final class LuceneMonitor implements Baseline, AutoCloseable {
    private static final String STEMMED = "stemmed";
    private static final String EXACT = "exact";

    /** Each commit reads all of the terms so far. */
    private static final int QUERIES_A_COMMIT = 100_000;

    private final Monitor monitor;
    private boolean anyExact;
    private int size;

    private LuceneMonitor(Presearcher presearcher) {
        try {
            // No query is ever deleted, so a purge would only disturb a round.
            MonitorConfiguration configuration = new MonitorConfiguration()
                    .setPurgeFrequency(1, TimeUnit.DAYS)
                    .setQueryUpdateBufferSize(QUERIES_A_COMMIT);
            monitor = new Monitor(new AtSpaces(), new CompactPresearcher(presearcher), configuration);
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
        anyExact |= SharedAnalysis.anyExact(searches);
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
        for (String field : List.of(article.title(), article.body())) {
            SharedAnalysis text = new SharedAnalysis(field);
            text.words().forEach(line -> document.add(new TextField(STEMMED, line, Field.Store.NO)));
            if (anyExact) {
                text.spellings().forEach(line -> document.add(new TextField(EXACT, line, Field.Store.NO)));
            }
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

    private static Query query(SearchSpec.Part part) {
        List<Query> options = SharedAnalysis.lookups(part).stream()
                .flatMap(LuceneMonitor::options)
                .toList();
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        options.forEach(option -> any.add(option, Occur.SHOULD));
        return options.size() == 1 ? options.get(0) : any.build();
    }

    private static Stream<Query> options(Lookup lookup) {
        String field = SharedAnalysis.isExact(lookup) ? EXACT : STEMMED;
        if (lookup instanceof Lookup.AnyWord) {
            return lookup.terms().stream().map(term -> new TermQuery(new Term(field, term)));
        }
        return Stream.of(
                lookup instanceof Lookup.Prefix
                        ? new PrefixQuery(new Term(field, String.join(" ", lookup.terms())))
                        : new PhraseQuery(field, lookup.terms().toArray(String[]::new)));
    }

    private static final class AtSpaces extends Analyzer {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            return new TokenStreamComponents(new WhitespaceTokenizer());
        }

        @Override
        public int getPositionIncrementGap(String field) {
            return 1000;
        }
    }
}
