-- The mails to an address that have come back. "at" is when the report first came, and "done" that it has been carried out.
CREATE TABLE IF NOT EXISTS {keyspace}.bounces (
    email_hash text,
    verdict text,
    mail_id text,
    sent_at timestamp,
    at timestamp,
    done boolean,
    PRIMARY KEY (email_hash, verdict, mail_id)
) WITH ID = '{id}';

INSERT INTO {keyspace}.schema_versions (version) VALUES (8);
