-- The type of each of the site's own fields that the query names, as it was when the query was typed.
ALTER TABLE {keyspace}.alerts ADD field_types frozen<map<text, text>>;

-- "revision" is a hash of the content.
CREATE TABLE IF NOT EXISTS {keyspace}.lists (
    name text PRIMARY KEY,
    public boolean,
    size int,
    revision text,
    items frozen<list<text>>
) WITH ID = '{id}';

INSERT INTO {keyspace}.schema_versions (version) VALUES (5);
