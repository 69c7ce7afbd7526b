# This CronJob never runs. The sweep makes each drain Job from its template, and sets the number of pods and the first
# container's arguments.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: tipoff-drain
spec:
  suspend: true
  schedule: "@yearly"
  jobTemplate:
    metadata:
      labels: {app.kubernetes.io/name: tipoff-drain}
    spec:
      completionMode: Indexed
      completions: 1
      # One pod's failure leaves the others to finish. What remains after that is the next sweep's.
      backoffLimitPerIndex: 1
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions: [{type: DisruptionTarget, status: "True"}]
          # A wrong call stays wrong.
          - action: FailIndex
            onExitCodes: {operator: In, values: [2]}
      # A Job whose pods cannot start must not hold its topic for ever.
      activeDeadlineSeconds: 3600
      ttlSecondsAfterFinished: 1800
      template:
        metadata:
          labels: {app.kubernetes.io/name: tipoff-drain}
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          terminationGracePeriodSeconds: 35
          # A Service's variables, such as KAFKA_PORT, would be read as settings.
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            runAsGroup: 65532
            fsGroup: 65532
            seccompProfile: {type: RuntimeDefault}
          volumes:
            # A drain sorts a large partition here.
            - {name: tmp, emptyDir: {sizeLimit: 4Gi}}
            - {name: files, secret: {secretName: tipoff-files, optional: true}}
          containers:
            - name: drain
              image: tipoff/window-runner
              resources:
                requests: {cpu: 250m, memory: 256Mi}
                limits: {memory: 512Mi}
              envFrom:
                - configMapRef: {name: tipoff-settings}
                - secretRef: {name: tipoff-secrets}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: tmp, mountPath: /tmp}
                - {name: files, mountPath: /etc/tipoff, readOnly: true}
