# Put your tipoff.prefix before each topic and group. Pods beyond tipoff.topics.partitions would consume nothing.
# Lag is in records, and one of the notifier's lists up to 250 matches.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: tipoff-percolator
spec:
  scaleTargetRef: {name: tipoff-percolator}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        topic: news
        consumerGroup: tipoff-percolator-news
        lagThreshold: "500"
        offsetResetPolicy: earliest
        # More pods do not help while a server is away or delivery is held.
        excludePersistentLag: "true"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: tipoff-notifier
spec:
  scaleTargetRef: {name: tipoff-notifier}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        topic: immediate
        consumerGroup: tipoff-notifier-immediate
        lagThreshold: "200"
        offsetResetPolicy: earliest
        # More pods do not help while a server is away or delivery is held.
        excludePersistentLag: "true"
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        topic: webhooks
        consumerGroup: tipoff-notifier-webhooks
        lagThreshold: "200"
        offsetResetPolicy: earliest
        excludePersistentLag: "true"
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        topic: immediate-bulk
        consumerGroup: tipoff-notifier-immediate-bulk
        lagThreshold: "10"
        offsetResetPolicy: earliest
        excludePersistentLag: "true"
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        topic: webhooks-bulk
        consumerGroup: tipoff-notifier-webhooks-bulk
        lagThreshold: "10"
        offsetResetPolicy: earliest
        excludePersistentLag: "true"
