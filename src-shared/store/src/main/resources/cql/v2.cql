-- Written with conditions alone, but for a migration. "query" is the text as it was typed.
CREATE TABLE IF NOT EXISTS {keyspace}.alerts (
    id text PRIMARY KEY,
    subscriber_id text,
    query text,
    name text,
    schedule text,
    status text,
    consent frozen<map<text, text>>,
    created_at timestamp,
    webhook_url text
) WITH ID = '{id}';

CREATE TABLE IF NOT EXISTS {keyspace}.subscriber_alerts (
    subscriber_id text,
    alert_id text,
    created_at timestamp,
    PRIMARY KEY (subscriber_id, alert_id, created_at)
) WITH ID = '{id}';

-- The alerts whose place in the index has yet to be checked. An entry that comes back does no harm.
CREATE TABLE IF NOT EXISTS {keyspace}.alert_changes (
    scope text,
    at timeuuid,
    alert_ids frozen<list<text>>,
    PRIMARY KEY (scope, at)
) WITH ID = '{id}' AND gc_grace_seconds = 10800;

-- Elasticsearch's own ids of the alert indices that follow this keyspace.
CREATE TABLE IF NOT EXISTS {keyspace}.alert_indices (
    scope text,
    id text,
    PRIMARY KEY (scope, id)
) WITH ID = '{id}';

-- Has one row. Without it, the keyspace is new or lost.
CREATE TABLE IF NOT EXISTS {keyspace}.store_mark (
    scope text PRIMARY KEY,
    state text
) WITH ID = '{id}';

INSERT INTO {keyspace}.schema_versions (version) VALUES (2);
