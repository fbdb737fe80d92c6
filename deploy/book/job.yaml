# Grows a book for each opening, on as many machines. docs/book.md says how to merge them.
apiVersion: v1
kind: ConfigMap
metadata:
  name: othello-openings
data:
  "0": Tiger
  "1": Rose
  "2": Cow
  "3": f5f4
---
apiVersion: batch/v1
kind: Job
metadata:
  name: othello-book
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A pod that is evicted starts again from its last save.
  backoffLimitPerIndex: 20
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        # Lets the image's user write to the volume.
        fsGroup: 65532
      containers:
        - name: grow
          # Replace with the name that you pushed the image under.
          image: othello:1.3.0
          args:
            - book
            - grow
            - /books/part-$(INDEX).book
            - --from=/openings/$(INDEX)
            - --positions=10000
          env:
            - name: INDEX
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          resources:
            requests:
              cpu: "4"
            limits:
              cpu: "4"
              memory: 512Mi
          volumeMounts:
            - { name: openings, mountPath: /openings }
            - { name: books, mountPath: /books }
      volumes:
        - name: openings
          configMap:
            name: othello-openings
        # One that several nodes can write (ReadWriteMany).
        - name: books
          persistentVolumeClaim:
            claimName: othello-books
