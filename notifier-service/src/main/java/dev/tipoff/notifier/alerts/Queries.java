package dev.tipoff.notifier.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.net.AddressGuard;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.NamedList;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.QueryError;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.query.Suggestions;
import dev.tipoff.core.query.Warning;
import dev.tipoff.store.lists.ListStore;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what callers type, under this install's limits, with its fields and its lists. */
@Singleton
public class Queries {
    /** Which lists a caller may use. */
    public enum Access {
        ALL_LISTS,
        PUBLIC_LISTS
    }

    private final QueryParser parser;
    private final QueryParser ofStored;
    private final SiteFields declared;
    private final ListStore lists;
    private final AddressGuard guard;
    private final Publications publications;

    Queries(
            InstallSettings settings,
            SiteFields declared,
            DefaultLanguage language,
            ListStore lists,
            AddressGuard guard,
            Publications publications) {
        this.publications = publications;
        InstallSettings.Limits limits = settings.limits();
        this.parser = new QueryParser(
                new QueryLimits(limits.queryCharacters(), limits.queryTerms(), limits.queryDepth()),
                declared,
                language);
        this.ofStored = new QueryParser(QueryLimits.NONE, declared, language);
        this.declared = declared;
        this.lists = lists;
        this.guard = guard;
    }

    public SiteFields declared() {
        return declared;
    }

    /** As a text that is typed today is read. */
    public QueryText today(String text, @Nullable String language, Publication publication) {
        return new QueryText(text, language, GrammarVersion.CURRENT)
                .in(publication)
                .under(GrammarVersion.CURRENT, declared);
    }

    /** Fails with a {@link QueryError}, also for a list that the caller cannot use. */
    public Uni<ParsedQuery> accept(QueryText text, Access access) {
        return Uni.createFrom()
                .item(() -> parser.parse(text))
                .call(query -> lists.summaries(query.lists()).invoke(found -> requireLists(query, found, access)));
    }

    /** Reads an alert, and refuses it if its webhook is refused. Its query is left to {@link AlertWriter}. */
    public AlertDraft draft(JsonNode json) {
        AlertDraft draft = AlertJson.read(json, publications::of);
        if (draft.webhookUrl() != null) {
            guard.check(draft.webhookUrl());
        }
        return draft;
    }

    /** Those of a stored alert, as things are today. */
    public Uni<List<Warning>> warnings(QueryText stored) {
        ParsedQuery query = ofStored.parse(stored);
        return lists.summaries(query.lists())
                .map(found -> Stream.of(
                                Suggestions.readOtherwise(stored, declared).stream(),
                                query.lists().stream()
                                        .filter(name -> !found.containsKey(name))
                                        .map(Suggestions::deletedList),
                                query.warnings().stream())
                        .flatMap(warnings -> warnings)
                        .toList());
    }

    /** Gives what {@link #accept} would say of each of these texts that it refuses. */
    Uni<Map<QueryText, BadInput>> refusals(Collection<QueryText> texts) {
        Map<QueryText, BadInput> refused = new ConcurrentHashMap<>();
        return Each.run(
                        Set.copyOf(texts),
                        64,
                        text -> accept(text, Access.ALL_LISTS)
                                .replaceWithVoid()
                                .onFailure(BadInput.class)
                                .invoke(refusal -> refused.put(text, withVersion(refusal, text)))
                                .onFailure(BadInput.class)
                                .recoverWithNull())
                .replaceWith(refused);
    }

    /** A caller who edits the query of an alert that it has read sends that alert's grammar back. */
    private static BadInput withVersion(BadInput refusal, QueryText text) {
        return text.version() != GrammarVersion.CURRENT && refusal instanceof QueryError error
                ? new QueryError(
                        error.getMessage() + " This is by languageVersion "
                                + text.version().number() + ": leave that out for today's operators.",
                        error.position())
                : refusal;
    }

    /** A reader is not told whether a list that is not public exists. */
    private static void requireLists(ParsedQuery query, Map<String, NamedList.Summary> found, Access access) {
        for (String name : query.lists()) {
            NamedList.Summary list = found.get(name);
            if (access == Access.PUBLIC_LISTS && (list == null || !list.isPublic())) {
                throw new QueryError(Message.of("list_not_usable", name), null);
            }
            if (list == null) {
                throw new QueryError(Message.of("list_unknown", name), null);
            }
        }
    }
}
