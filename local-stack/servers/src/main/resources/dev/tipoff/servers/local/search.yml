cluster.name: tipoff
node.name: tipoff
discovery.type: single-node
network.host: 127.0.0.1
http.port: @port@
transport.port: @peerPort@
path.data: data
path.logs: tmp

# With the default of 1,024, a long article is tried against every stored query.
indices.query.bool.max_clause_count: 65536
cluster.routing.allocation.disk.threshold_enabled: false
# The throughput collector lets garbage fill the heap, which this breaker would take for load.
indices.breaker.total.use_real_memory: false
