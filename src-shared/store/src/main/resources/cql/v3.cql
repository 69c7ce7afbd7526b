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

INSERT INTO {keyspace}.schema_versions (version) VALUES (3);
