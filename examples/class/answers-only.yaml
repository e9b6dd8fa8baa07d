prediction: Diverges
tennis_entropy: 0.94 bits
follows_squared:
  - [0, 0, 0, 1, 1]
  - [1, 0, 2, 2, 1]
  - [1, 0, 2, 1, 0]
  - [0, 0, 1, 1, 1]
  - [1, 0, 1, 1, 1]
