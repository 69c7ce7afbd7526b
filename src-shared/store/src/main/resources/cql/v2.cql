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

-- What the relay said of an address that it had suppressed. It belongs to the suppression with the same "at".
CREATE TABLE IF NOT EXISTS {keyspace}.suppression_replies (
    email_hash text PRIMARY KEY,
    at timestamp,
    reply text
) WITH ID = '{id}';

-- A few of the latest mails that the relay took. "began" is the start of the send.
CREATE TABLE IF NOT EXISTS {keyspace}.relay_acceptances (
    scope text,
    slot int,
    email_hash text,
    began timestamp,
    PRIMARY KEY (scope, slot)
) WITH ID = '{id}' AND default_time_to_live = 3024000;

-- What each program last found wrong with the relay. A row that is not written again expires.
CREATE TABLE IF NOT EXISTS {keyspace}.relay_problems (
    scope text,
    program text,
    step text,
    description text,
    PRIMARY KEY (scope, program)
) WITH ID = '{id}' AND default_time_to_live = 300;

-- Mail that the relay has failed on, under a hash of what its Message-ID is made of.
CREATE TABLE IF NOT EXISTS {keyspace}.failed_sends (
    mail_hash text PRIMARY KEY,
    failures int,
    copies int,
    slow boolean,
    at timestamp
) WITH ID = '{id}' AND default_time_to_live = 3024000;

-- For looking up an address. Like subscribers_by_address, it takes in the rows that exist and follows an erasure.
CREATE INDEX IF NOT EXISTS pending_addresses_by_mailbox ON {keyspace}.pending_addresses (mailbox);

INSERT INTO {keyspace}.schema_versions (version) VALUES (2);
