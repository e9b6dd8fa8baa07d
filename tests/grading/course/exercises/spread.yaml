title: Spread
prompt: Write `spread(values)`, the standard deviation with $n$ below the line. Set `s` to that of 1, 2, 6.
reference: solutions
data: [rain.csv]
parts:
  - name: spread
    kind: function
    points: 3
    examples:
      - spread([1, 3])
      - spread([2, 9])
    hidden:
      - spread([5, 5, 5])
      - spread([8675311, 12, 40])
      - spread(np.array([2, 3, 7, 1]))
    generate: {with: some_values, count: 8}
    mistakes:
      - {id: variance, like: variance, say: Take the square root., credit: 0.5}
  - name: s
    kind: number
    answer: spread([1, 2, 6])
    decimals: 2
    mistakes:
      - {id: variance, answer: "variance([1, 2, 6])", say: Take the square root.}
