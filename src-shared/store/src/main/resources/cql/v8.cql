INSERT INTO {keyspace}.schema_versions (version) VALUES (8);
