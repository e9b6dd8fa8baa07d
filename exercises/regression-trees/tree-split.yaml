title:
  en: Splitting a column at its mean
  es: Dividir una columna por su media
  pt: Dividir uma coluna pela média
prompt:
  en: |
    A node of the tree asks one question about one column. Its **threshold** is the mean of that column. A row whose
    value is **less than or equal to** the threshold goes left, and the others go right.

    From here on, `X` is a 2-D numpy array of integers or floats with a row per example, and rows and columns are
    counted from 0.
  es: |
    Un nodo del árbol hace una pregunta sobre una columna. Su **umbral** es la media de esa columna. Una fila cuyo
    valor es **menor o igual** que el umbral va a la izquierda, y las demás, a la derecha.

    De aquí en adelante, `X` es un array 2-D de numpy, de enteros o floats, con una fila por ejemplo, y las filas
    y las columnas se cuentan desde 0.
  pt: |
    Um nó da árvore faz uma pergunta sobre uma coluna. O seu **limiar** é a média dessa coluna. Uma linha cujo valor
    é **menor ou igual** ao limiar vai para a esquerda, e as demais vão para a direita.

    Daqui em diante, `X` é um array 2-D do numpy, de inteiros ou floats, com uma linha por exemplo, e as linhas e
    as colunas são contadas a partir de 0.
reference: [regression_trees, mistakes.regression_trees, generators.regression_trees]
variants: {with: draw_column, count: 20}
parts:
  - name: hand_threshold
    kind: number
    prompt:
      en: A column holds {{ INDEX_CHANGES }}. What is its threshold?
      es: Una columna contiene {{ INDEX_CHANGES }}. ¿Cuál es su umbral?
      pt: Uma coluna contém {{ INDEX_CHANGES }}. Qual é o limiar dela?
    answer: np.mean(INDEX_CHANGES)
    mistakes:
      - id: median
        answer: np.median(INDEX_CHANGES)
        say: &median
          en: You split at the median, the middle value. This tree splits at the mean.
          es: Divides por la mediana, el valor central. Este árbol divide por la media.
          pt: Você divide pela mediana, o valor central. Esta árvore divide pela média.
  - name: rows_going_left
    kind: number
    builds_on: [hand_threshold]
    prompt:
      en: How many of its rows go left?
      es: ¿Cuántas de sus filas van a la izquierda?
      pt: Quantas das linhas vão para a esquerda?
    answer: np.sum(np.array(INDEX_CHANGES) <= hand_threshold)
    mistakes:
      - id: strict
        answer: np.sum(np.array(INDEX_CHANGES) < hand_threshold)
        say:
          en: Read again where a row goes when it is exactly on the threshold.
          es: Vuelve a leer adónde va una fila que está justo en el umbral.
          pt: Releia para onde vai uma linha que está exatamente no limiar.
  - name: split
    kind: function
    points: 2
    prompt:
      en: Write `split(X, column)`. It returns `(threshold, left, right)`, where `left` and `right` are lists or 1-D arrays of row indices in rising order. A side may be empty.
      es: Escribe `split(X, column)`. Devuelve `(threshold, left, right)`, es decir, el umbral y dos listas o arrays 1-D con los índices de las filas de cada lado, en orden creciente. Un lado puede quedar vacío.
      pt: Escreva `split(X, column)`. Ela retorna `(threshold, left, right)`, isto é, o limiar e duas listas ou arrays 1-D com os índices das linhas de cada lado, em ordem crescente. Um lado pode ficar vazio.
    examples:
      - split(np.array([[1, 9], [2, 0], [9, 4], [3, 3]]), 1)
    hidden:
      - split(np.array([[2, 7], [2, 1], [2, 4]]), 0)
      - split(np.array([[0.5, 1.0, -1.5], [0.25, 3.0, 2.25]]), 2)
      - split(np.array([[0], [1], [3], [8]]), 0)
    generate: {with: table_and_column, count: 10}
    mistakes:
      - id: strict
        like: split_strictly
        say:
          en: A row exactly on the threshold goes right in your code. Use `<=` for the left side.
          es: En tu código, una fila justo en el umbral va a la derecha. Usa `<=` para el lado izquierdo.
          pt: No seu código, uma linha exatamente no limiar vai para a direita. Use `<=` para o lado esquerdo.
      - {id: median, like: split_at_median, say: *median}
      - id: table-mean
        like: split_at_table_mean
        say:
          en: Your threshold is the mean of the whole table. Take the mean of `X[:, column]` only.
          es: Tu umbral es la media de toda la tabla. Toma solo la media de `X[:, column]`.
          pt: Seu limiar é a média da tabela inteira. Use só a média de `X[:, column]`.
      - id: values-returned
        like: split_into_values
        say:
          en: You return the column's values. Return the row indices, which also pick out the targets; `np.flatnonzero` gives them.
          es: Devuelves los valores de la columna. Devuelve los índices de las filas, que también sirven para elegir los objetivos; `np.flatnonzero` los da.
          pt: Você retorna os valores da coluna. Retorne os índices das linhas, que também servem para escolher os alvos; `np.flatnonzero` os fornece.
