title: Paths
prompt: Write `two_steps(roads)`. Set `routes` to its value for `ROADS`, and `trend` to what longer paths do.
reference: solutions
given: |
  ROADS = [[0, 1, 1], [0, 0, 1], [1, 0, 0]]
parts:
  - name: two_steps
    kind: function
    points: 2
    examples:
      - two_steps(np.array([[1, 2], [0, 3]]))
    hidden:
      - two_steps(np.array(ROADS))
    generate: {with: some_roads, count: 8}
    mistakes:
      - {id: entrywise, like: entrywise, say: That multiplies entry by entry.}
  - name: routes
    kind: array
    answer: two_steps(np.array(ROADS))
  - name: trend
    kind: choice
    options: [grow, shrink, no]
    answer: grow
