CREATE TABLE IF NOT EXISTS {keyspace}.subscribers (
    id text PRIMARY KEY,
    email text,
    email_hash text
) WITH ID = '{id}';

-- For "mail me my link". An index follows a change of address and an erasure by itself.
CREATE INDEX IF NOT EXISTS subscribers_by_address ON {keyspace}.subscribers (email_hash);

-- An address that was asked to confirm an alert. Its row expires with the request.
CREATE TABLE IF NOT EXISTS {keyspace}.pending_addresses (
    subscriber_id text,
    alert_id text,
    mailbox text,
    email text,
    asked_at timestamp,
    PRIMARY KEY (subscriber_id, alert_id, mailbox)
) WITH ID = '{id}';

-- When the public forms were used lately, under a hash of the address or the client. Written with conditions alone.
CREATE TABLE IF NOT EXISTS {keyspace}.allowances (
    who text PRIMARY KEY,
    times frozen<list<timestamp>>
) WITH ID = '{id}';

-- Kept under the hash of the address, so that it can outlive the subscriber.
CREATE TABLE IF NOT EXISTS {keyspace}.suppressions (
    email_hash text PRIMARY KEY,
    reason text,
    at timestamp
) WITH ID = '{id}';

-- Written with conditions alone: a plain write would not be ordered with them.
-- "owner" is the entry of the mail that lists the article. "at" is the end of the lease, and then the time of sending.
CREATE TABLE IF NOT EXISTS {keyspace}.ledger (
    subscriber_id text,
    destination text,
    entry text,
    owner text,
    attempt uuid,
    sent boolean,
    at timestamp,
    plan text,
    PRIMARY KEY (subscriber_id, destination, entry)
) WITH ID = '{id}';

CREATE TABLE IF NOT EXISTS {keyspace}.history (
    subscriber_id text,
    at timestamp,
    event text,
    destination text,
    outcome text,
    frequency text,
    article_ids frozen<list<text>>,
    alert_ids frozen<list<text>>,
    detail text,
    PRIMARY KEY (subscriber_id, at, event)
) WITH ID = '{id}' AND CLUSTERING ORDER BY (at DESC, event DESC);

-- For the burst limit. Rows only ever expire, so there are no tombstones to wait for.
CREATE TABLE IF NOT EXISTS {keyspace}.recent_mails (
    subscriber_id text,
    entry text,
    at timestamp,
    PRIMARY KEY (subscriber_id, entry)
) WITH ID = '{id}' AND default_time_to_live = 3600 AND gc_grace_seconds = 3600;

-- "next_free" is the first moment, in microseconds, that no process has reserved for a send.
CREATE TABLE IF NOT EXISTS {keyspace}.send_rate (
    lane text PRIMARY KEY,
    next_free bigint
) WITH ID = '{id}';

-- "received" is in microseconds. "ids" are those of articles, or the keys of seen_sets.waiting.
CREATE TABLE IF NOT EXISTS {keyspace}.seen_events (
    subscriber_id text,
    received bigint,
    event text,
    kind text,
    at timestamp,
    ids frozen<list<text>>,
    PRIMARY KEY (subscriber_id, received, event)
) WITH ID = '{id}' AND CLUSTERING ORDER BY (received DESC, event ASC);

-- Kept under the SHA-256 of the id, since "erased" outlives the subscriber. "unread" is "notified" less "read".
CREATE TABLE IF NOT EXISTS {keyspace}.seen_sets (
    subscriber_hash text PRIMARY KEY,
    read frozen<map<text, timestamp>>,
    notified frozen<map<text, timestamp>>,
    unread frozen<map<text, timestamp>>,
    waiting frozen<map<text, timestamp>>,
    cleared timestamp,
    erased timestamp
) WITH ID = '{id}';

CREATE TABLE IF NOT EXISTS {keyspace}.retractions (
    shard int,
    article_id text,
    retracted boolean,
    PRIMARY KEY (shard, article_id)
) WITH ID = '{id}';

-- Has one row while an operator holds all delivery.
CREATE TABLE IF NOT EXISTS {keyspace}.hold (
    scope text PRIMARY KEY,
    since timestamp,
    reason text
) WITH ID = '{id}';

-- The offsets from "first" to just before "next" were replayed or dismissed.
CREATE TABLE IF NOT EXISTS {keyspace}.settled_dead_letters (
    topic_id text,
    part int,
    first bigint,
    next bigint,
    PRIMARY KEY (topic_id, part, first, next)
) WITH ID = '{id}';

-- How many outcomes of a kind each process had in a minute, for the status page.
CREATE TABLE IF NOT EXISTS {keyspace}.activity (
    hour timestamp,
    minute timestamp,
    kind text,
    process uuid,
    total bigint,
    PRIMARY KEY (hour, minute, kind, process)
) WITH ID = '{id}' AND default_time_to_live = 90000 AND gc_grace_seconds = 3600;

CREATE TABLE IF NOT EXISTS {keyspace}.schema_versions (
    version int PRIMARY KEY
) WITH ID = '{id}';

INSERT INTO {keyspace}.schema_versions (version) VALUES (1);
