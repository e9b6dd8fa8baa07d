title:
  en: From pairs to a matrix
  es: De pares a una matriz
  pt: De pares a uma matriz
prompt:
  en: |
    A relation on $n$ accounts, numbered from 0, fits in an $n \times n$ matrix. The pair, or **edge**, $(i, j)$ says
    that $i$ follows $j$, and puts a 1 in row $i$ and column $j$. Every other entry is 0. Following need not be mutual.
  es: |
    Una relación entre $n$ cuentas, numeradas desde 0, cabe en una matriz de $n \times n$. El par, o **arista**, $(i, j)$
    dice que $i$ sigue a $j$, y pone un 1 en la fila $i$ y la columna $j$. Las demás entradas son 0. Seguirse no tiene por qué ser mutuo.
  pt: |
    Uma relação entre $n$ contas, numeradas a partir de 0, cabe em uma matriz $n \times n$. O par, ou **aresta**, $(i, j)$
    diz que $i$ segue $j$, e põe um 1 na linha $i$ e na coluna $j$. As demais entradas são 0. Seguir não precisa ser mútuo.
reference: [relations, mistakes.relations, generators.relations]
variants: {with: draw_edges, count: 20}
parts:
  - name: edge_matrix
    kind: array
    prompt:
      en: Write down the matrix of four accounts with the edges {{ EDGES }}.
      es: Escribe la matriz de cuatro cuentas con las aristas {{ EDGES }}.
      pt: Escreva a matriz de quatro contas com as arestas {{ EDGES }}.
    answer: to_matrix(EDGES, 4)
    mistakes:
      - id: transposed
        answer: matrix_transposed(EDGES, 4)
        say: &transposed
          en: In your matrix the columns follow the rows. The first number of an edge picks the row.
          es: En tu matriz las columnas siguen a las filas. El primer número de una arista elige la fila.
          pt: Na sua matriz as colunas seguem as linhas. O primeiro número de uma aresta escolhe a linha.
      - id: both-ways
        answer: matrix_both_ways(EDGES, 4)
        say: &both-ways
          en: You made every edge mutual. Each one sets a single entry.
          es: Hiciste mutuas todas las aristas. Cada una fija una sola entrada.
          pt: Você tornou todas as arestas mútuas. Cada uma define uma única entrada.
  - name: to_matrix
    kind: function
    points: 2
    prompt:
      en: Write `to_matrix(edges, n)`, which returns the matrix of 0s and 1s as an array or a list of rows. `edges` is a list of different tuples, and may be empty.
      es: Escribe `to_matrix(edges, n)`, que devuelve la matriz de ceros y unos como array o lista de filas. `edges` es una lista de tuplas distintas y puede estar vacía.
      pt: Escreva `to_matrix(edges, n)`, que retorna a matriz de zeros e uns como array ou lista de linhas. `edges` é uma lista de tuplas distintas e pode estar vazia.
    examples:
      - to_matrix([(0, 1), (2, 0)], 3)
      - to_matrix([], 2)
    hidden:
      - to_matrix([(1, 0)], 5)
      - to_matrix([(0, 1), (1, 0), (1, 2)], 3)
    generate: {with: random_edges, count: 8}
    mistakes:
      - {id: transposed, like: matrix_transposed, say: *transposed}
      - {id: both-ways, like: matrix_both_ways, say: *both-ways}
      - id: shared-row
        like: matrix_of_one_row
        say:
          en: All your rows are equal, because `[[0] * n] * n` repeats one and the same list. Make each row anew, or use `np.zeros`.
          es: Todas tus filas son iguales, porque `[[0] * n] * n` repite una misma lista. Crea cada fila por separado o usa `np.zeros`.
          pt: Todas as suas linhas são iguais, porque `[[0] * n] * n` repete uma mesma lista. Crie cada linha separadamente ou use `np.zeros`.
