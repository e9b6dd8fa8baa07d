# yaml-language-server: $schema=../schemas/exercise.json
title: Sample variance
prompt: |
  The sample variance of $n \ge 2$ values with mean $\bar x$ is

  $$s^2 = \frac{1}{n - 1} \sum_{i=1}^n (x_i - \bar x)^2.$$
reference: describing  # reference/describing.py holds every function that is named below
given: |
  MINUTES = [12, 15, 11, 19, 14, 16, 18]
parts:
  - name: sample_variance
    kind: function
    points: 3
    prompt: Return the sample variance of a list or an array of numbers.
    forbid: [np.var, np.std, .var, .std, statistics]
    examples:  # students see these, with what the reference gives
      - sample_variance([1, 2, 3])
      - sample_variance([2, 4, 4, 10])
    hidden:
      - sample_variance([6.25, 6.25])
      - sample_variance(np.array([-1.5, 0.25, 8.0]))
    generate: {with: random_values, count: 20}  # more hidden cases
    mistakes:
      - id: divides-by-n
        like: population_variance
        say: You divided by $n$. The sample variance divides by $n - 1$.
  - name: minutes_variance
    kind: number
    prompt: What is the sample variance of `MINUTES`, the lengths of seven bus rides?
    answer: sample_variance(MINUTES)
    decimals: 2
    builds_on: [sample_variance]  # one mistake costs points only once
    mistakes:
      - id: divides-by-n
        answer: population_variance(MINUTES)
        say: You divided by $n$. The sample variance divides by $n - 1$.
