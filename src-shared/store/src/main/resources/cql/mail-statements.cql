-- name: suppressions.first-page
SELECT email_hash, reason, at, WRITETIME(at) AS written FROM {keyspace}.suppressions LIMIT ?;

-- name: suppressions.page
SELECT email_hash, reason, at, WRITETIME(at) AS written FROM {keyspace}.suppressions
WHERE token(email_hash) > token(?) LIMIT ?;

-- name: suppressions.delete-as-read
DELETE FROM {keyspace}.suppressions USING TIMESTAMP ? WHERE email_hash = ?;

-- name: suppression-replies.get
SELECT email_hash, at, reply FROM {keyspace}.suppression_replies WHERE email_hash IN ?;

-- name: suppression-replies.put
INSERT INTO {keyspace}.suppression_replies (email_hash, at, reply) VALUES (?, ?, ?);

-- name: suppression-replies.delete
DELETE FROM {keyspace}.suppression_replies WHERE email_hash = ?;

-- name: subscribers.address-with-hash
SELECT email FROM {keyspace}.subscribers WHERE email_hash = ? LIMIT 1;

-- name: relay-acceptances.get
SELECT email_hash, began FROM {keyspace}.relay_acceptances WHERE scope = 'all';

-- name: relay-acceptances.put
INSERT INTO {keyspace}.relay_acceptances (scope, slot, email_hash, began) VALUES ('all', ?, ?, ?);

-- name: relay-problems.get
SELECT program, step, description FROM {keyspace}.relay_problems WHERE scope = 'all';

-- name: relay-problems.put
INSERT INTO {keyspace}.relay_problems (scope, program, step, description) VALUES ('all', ?, ?, ?);

-- name: relay-problems.delete
DELETE FROM {keyspace}.relay_problems WHERE scope = 'all' AND program = ?;

-- name: failed-sends.get
SELECT mail_hash, failures, copies, slow, at FROM {keyspace}.failed_sends WHERE mail_hash IN ?;

-- name: failed-sends.put
INSERT INTO {keyspace}.failed_sends (mail_hash, failures, copies, slow, at) VALUES (?, ?, ?, ?, ?);

-- name: failed-sends.delete
DELETE FROM {keyspace}.failed_sends WHERE mail_hash = ?;
