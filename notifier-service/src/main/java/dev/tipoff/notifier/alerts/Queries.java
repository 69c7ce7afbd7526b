package dev.tipoff.notifier.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.delivery.channel.webhook.AddressGuard;
import jakarta.inject.Singleton;

/** Parses what callers type, under this install's limits. */
@Singleton
public class Queries {

    private final QueryParser parser;
    private final AddressGuard guard;

    Queries(InstallSettings settings, AddressGuard guard) {
        this.guard = guard;
        InstallSettings.Limits limits = settings.limits();
        this.parser =
                new QueryParser(new QueryLimits(limits.queryCharacters(), limits.queryTerms(), limits.queryDepth()));
    }

    public ParsedQuery parse(QueryText text) {
        return parser.parse(text);
    }

    /** Reads an alert, and refuses it if its query or its webhook is refused. */
    public AlertDraft draft(JsonNode json) {
        AlertDraft draft = AlertJson.read(json);
        parse(draft.search());
        if (draft.webhookUrl() != null) {
            guard.check(draft.webhookUrl());
        }
        return draft;
    }
}
