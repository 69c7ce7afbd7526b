-- name: pending-addresses.with-mailbox
SELECT subscriber_id, alert_id, email, asked_at FROM {keyspace}.pending_addresses WHERE mailbox = ? LIMIT ?;
