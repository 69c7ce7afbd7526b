-- For looking up an address. Like subscribers_by_address, it takes in the rows that exist and follows an erasure.
CREATE INDEX IF NOT EXISTS pending_addresses_by_mailbox ON {keyspace}.pending_addresses (mailbox);

INSERT INTO {keyspace}.schema_versions (version) VALUES (4);
