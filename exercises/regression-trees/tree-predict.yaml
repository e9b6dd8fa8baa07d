title:
  en: Predicting with a tree
  es: Predecir con un árbol
  pt: Prever com uma árvore
prompt:
  en: |
    To predict for a row, start at the root. At each node, compare the row's value in that node's column with **the
    threshold stored there**: go left if it is less or equal, and right otherwise. The leaf that you reach is the
    prediction. `isinstance(tree, dict)` tells a node from a leaf. The picture shows `SMALL_TREE`.
  es: |
    Para predecir con una fila, empieza en la raíz. En cada nodo, compara el valor de la fila en la columna de ese
    nodo con **el umbral guardado allí**: ve a la izquierda si es menor o igual, y si no, a la derecha. La hoja a la
    que llegas es la predicción. `isinstance(tree, dict)` distingue un nodo de una hoja. La figura muestra `SMALL_TREE`.
  pt: |
    Para obter a previsão de uma linha, comece na raiz. Em cada nó, compare o valor da linha na coluna desse nó com **o limiar
    guardado ali**: vá para a esquerda se for menor ou igual, e para a direita caso contrário. A folha a que você chega
    é a previsão. `isinstance(tree, dict)` distingue um nó de uma folha. A figura mostra `SMALL_TREE`.
reference: [regression_trees, mistakes.regression_trees, generators.regression_trees, pictures.trees]
variants: {with: draw_new_weeks, count: 20}
given: |
  SMALL_TREE = {
      "column": 0,
      "threshold": 1.0,
      "left": {"column": 1, "threshold": -0.5, "left": -3.0, "right": 0.5},
      "right": {"column": 1, "threshold": 2.0, "left": 1.5, "right": 4.0},
  }
pictures:
  - draw: tree_diagram(ax, SMALL_TREE)
    alt:
      en: The root compares column 0 with 1. Its left child compares column 1 with -0.5, and has the leaves -3 and 0.5. Its right child compares column 1 with 2, and has the leaves 1.5 and 4.
      es: La raíz compara la columna 0 con 1. Su hijo izquierdo compara la columna 1 con -0.5 y tiene las hojas -3 y 0.5. Su hijo derecho compara la columna 1 con 2 y tiene las hojas 1.5 y 4.
      pt: A raiz compara a coluna 0 com 1. O filho da esquerda compara a coluna 1 com -0.5 e tem as folhas -3 e 0.5. O filho da direita compara a coluna 1 com 2 e tem as folhas 1.5 e 4.
parts:
  - name: hand_predictions
    kind: array
    prompt:
      en: Follow the tree by hand for each of the rows {{ NEW_WEEKS }}, and give the four predictions.
      es: Recorre el árbol a mano con cada una de las filas {{ NEW_WEEKS }} y da las cuatro predicciones.
      pt: Percorra a árvore à mão com cada uma das linhas {{ NEW_WEEKS }} e dê as quatro previsões.
    answer: predict(SMALL_TREE, np.array(NEW_WEEKS))
    mistakes:
      - id: strict
        answer: predict_strictly(SMALL_TREE, np.array(NEW_WEEKS))
        say: &strict
          en: You send a row that is exactly on a threshold to the right. Use the same comparison as when the tree was grown.
          es: Mandas a la derecha una fila que está justo en un umbral. Usa la misma comparación que al hacer crecer el árbol.
          pt: Você manda para a direita uma linha que está exatamente em um limiar. Use a mesma comparação de quando a árvore cresceu.
  - name: predict
    kind: function
    points: 3
    prompt:
      en: Write `predict(tree, X)`. It returns a 1-D array with a prediction for each row of `X`. The tree may be a single leaf.
      es: Escribe `predict(tree, X)`. Devuelve un array 1-D con una predicción por cada fila de `X`. El árbol puede ser una sola hoja.
      pt: Escreva `predict(tree, X)`. Ela retorna um array 1-D com uma previsão para cada linha de `X`. A árvore pode ser uma única folha.
    forbid: [sklearn]
    examples:
      - predict(SMALL_TREE, np.array([[0.5, -1.0], [1.5, 2.0]]))
      - predict(2.5, np.array([[0, 0], [7, 1]]))
    hidden:
      - predict(SMALL_TREE, np.array([[1.0, -0.5], [1.1, 2.1], [0.9, -0.4]]))
      - predict(SMALL_TREE, np.array([[5, 7]]))
      - |
        tree = {"column": 2, "threshold": 0.5, "left": 0.0, "right": SMALL_TREE}
        predict(tree, np.array([[4, 4, 0], [4, 4, 1], [0, 0, 3], [2, 0, 9]]))
    generate: {with: tree_and_rows, count: 10}
    mistakes:
      - {id: strict, like: predict_strictly, say: *strict}
      - id: new-threshold
        like: predict_with_new_means
        say:
          en: You compare with the mean of the new rows, so a row's prediction depends on its company. Use the threshold stored in the node.
          es: Comparas con la media de las filas nuevas, y la predicción de una fila depende de las que la acompañan. Usa el umbral guardado en el nodo.
          pt: Você compara com a média das linhas novas, e a previsão de uma linha passa a depender das outras. Use o limiar guardado no nó.
      - id: sides-swapped
        like: predict_mirrored
        say:
          en: You take the opposite branch at each node. Values up to the threshold go left.
          es: Tomas la rama contraria en cada nodo. Los valores hasta el umbral van a la izquierda.
          pt: Você toma o ramo contrário em cada nó. Os valores até o limiar vão para a esquerda.
