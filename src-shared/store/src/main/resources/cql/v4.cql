-- The time of sending. It alone is never written with a condition, so a plain write of it is ordered with nothing.
ALTER TABLE {keyspace}.ledger ADD sent_at timestamp;

-- The events that the row's maps may lack, each as "KIND epoch-milliseconds id".
ALTER TABLE {keyspace}.seen_sets ADD recent set<text>;

-- These are read by single rows, which levels keep in few files.
ALTER TABLE {keyspace}.ledger WITH compaction = {'class': 'LeveledCompactionStrategy'};
ALTER TABLE {keyspace}.seen_sets WITH compaction = {'class': 'LeveledCompactionStrategy'};

-- These are only added to, and expire. So whole files are dropped, and no compaction handles all of a wide partition.
ALTER TABLE {keyspace}.history WITH compaction =
  {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'DAYS', 'compaction_window_size': 2};
ALTER TABLE {keyspace}.seen_events WITH compaction =
  {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'DAYS', 'compaction_window_size': 2};
ALTER TABLE {keyspace}.recent_mails WITH compaction =
  {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'MINUTES', 'compaction_window_size': 30};
ALTER TABLE {keyspace}.activity WITH compaction =
  {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'HOURS', 'compaction_window_size': 2};

INSERT INTO {keyspace}.schema_versions (version) VALUES (4);
