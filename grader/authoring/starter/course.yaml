# yaml-language-server: $schema=schemas/course.json
title: My course
language: en  # of handouts and reports: en, es or pt
limits: {seconds: 5, memory_mb: 1024}  # for each part
assignments:
  - id: week-1
    title: Describing data
    exercises: [variance, outliers]  # files under exercises/, without .yaml
