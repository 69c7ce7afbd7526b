-- An alert without a "language_version" is of the first.
ALTER TABLE {keyspace}.alerts ADD (language text, language_version int);

INSERT INTO {keyspace}.schema_versions (version) VALUES (3);
