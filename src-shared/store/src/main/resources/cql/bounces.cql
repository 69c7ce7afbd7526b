-- name: bounces.begin
INSERT INTO {keyspace}.bounces (email_hash, verdict, mail_id, sent_at, at, done) VALUES (?, ?, ?, ?, ?, false)
IF NOT EXISTS USING TTL ?;

-- name: bounces.finish
UPDATE {keyspace}.bounces USING TTL ? SET done = true WHERE email_hash = ? AND verdict = ? AND mail_id = ? IF done = false;

-- name: bounces.send-times
SELECT sent_at FROM {keyspace}.bounces WHERE email_hash = ? AND verdict = ?;

-- name: bounces.erase
DELETE FROM {keyspace}.bounces WHERE email_hash = ?;

-- A destination is "mail" or "mail/PUBLICATION", and "0" follows "/".
-- name: history.mails-sent
SELECT * FROM {keyspace}.history WHERE subscriber_id = ? AND at >= ? AND at <= ?
AND outcome = 'SENT' AND destination >= 'mail' AND destination < 'mail0' ALLOW FILTERING;
