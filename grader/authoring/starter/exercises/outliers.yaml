# yaml-language-server: $schema=../schemas/exercise.json
title: One bad day
prompt: Of seven bus rides, the longest took 19 minutes. Suppose that it had taken 190.
parts:
  - name: unchanged
    kind: choice
    prompt: Which of these would stay the same?
    options: [mean, median, variance]
    answer: median
  - name: why
    kind: text  # marked by a person
    points: 2
    prompt: Explain your choice in two sentences.
    rubric:
      - {points: 1, say: Says that the middle value depends only on the order.}
      - {points: 1, say: Says that the other two use the size of every value.}
