-- As "AlertOptions" writes them. An alert without any has the defaults.
ALTER TABLE {keyspace}.alerts ADD options text;

ALTER TABLE {keyspace}.pending_addresses ADD options text;

-- The articles that share something by which copies of a story are found. "key" is a hash, and "date" the article's.
CREATE TABLE IF NOT EXISTS {keyspace}.story_keys (
    key text,
    date timestamp,
    article_id text,
    PRIMARY KEY (key, date, article_id)
) WITH ID = '{id}' AND CLUSTERING ORDER BY (date DESC, article_id ASC)
  AND compaction = {'class': 'LeveledCompactionStrategy'};

INSERT INTO {keyspace}.schema_versions (version) VALUES (7);
