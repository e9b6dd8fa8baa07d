title: Test course
limits: {seconds: 0.5, memory_mb: 256}
assignments:
  - id: first
    exercises: [spread, paths]
