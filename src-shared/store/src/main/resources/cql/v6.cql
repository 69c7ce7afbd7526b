-- An alert without one is of the default publication.
ALTER TABLE {keyspace}.alerts ADD publication text;

ALTER TABLE {keyspace}.subscribers ADD locale text;

-- What a confirmation will make of the alert and its subscriber, and where it was asked for.
ALTER TABLE {keyspace}.pending_addresses ADD (name text, schedule text, locale text, how text);

-- Only ever added to, and erased with the subscriber. "id" is a hash of the event, so a repeat adds nothing.
CREATE TABLE IF NOT EXISTS {keyspace}.consents (
    subscriber_id text,
    id text,
    at timestamp,
    event text,
    how text,
    alert_id text,
    publication text,
    query text,
    PRIMARY KEY (subscriber_id, id)
) WITH ID = '{id}';

-- Under the SHA-256 of a subscriber's id, and under that of their address. Imports are checked against it.
CREATE TABLE IF NOT EXISTS {keyspace}.erasures (
    hash text PRIMARY KEY,
    at timestamp
) WITH ID = '{id}';

-- When a subscriber last lost an alert, or was first found to have none.
CREATE TABLE IF NOT EXISTS {keyspace}.last_alerts (
    subscriber_id text PRIMARY KEY,
    ended timestamp
) WITH ID = '{id}';

-- The matches that a digest counted for an alert, newest first, as the keys of their documents.
CREATE TABLE IF NOT EXISTS {keyspace}.digest_matches (
    subscriber_id text,
    alert_id text,
    since timestamp,
    until timestamp,
    article_keys frozen<list<text>>,
    PRIMARY KEY (subscriber_id, alert_id, since, until)
) WITH ID = '{id}' AND compaction =
  {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'DAYS', 'compaction_window_size': 2};

-- When the badge of one publication was cleared.
CREATE TABLE IF NOT EXISTS {keyspace}.cleared_badges (
    subscriber_id text,
    publication text,
    at timestamp,
    PRIMARY KEY (subscriber_id, publication)
) WITH ID = '{id}';

INSERT INTO {keyspace}.schema_versions (version) VALUES (6);
