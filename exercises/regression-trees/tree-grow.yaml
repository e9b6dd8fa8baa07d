title:
  en: Growing the tree
  es: Hacer crecer el árbol
  pt: Fazer a árvore crescer
prompt:
  en: |
    A tree grows by recursion. With **3 rows or fewer**, or with no candidate column, it is a **leaf**: just a
    number, the mean of `y`. Otherwise it is a **node**, even if all the targets are equal: split the best column,
    and grow a tree from each side's rows alone. A node is a dict with exactly these keys:

    ```python
    {"column": 0, "threshold": 2.5, "left": left_tree, "right": right_tree}
    ```

    The means are worked out afresh in each node, and a column may be used again further down.
  es: |
    Un árbol crece por recursión. Con **3 filas o menos**, o sin ninguna columna candidata, es una **hoja**: solo un
    número, la media de `y`. Si no, es un **nodo**, aunque todos los objetivos sean iguales: divide la mejor columna
    y haz crecer un árbol solo con las filas de cada lado. Un nodo es un diccionario con exactamente estas claves:

    ```python
    {"column": 0, "threshold": 2.5, "left": left_tree, "right": right_tree}
    ```

    Las medias se calculan de nuevo en cada nodo, y una columna puede volver a usarse más abajo.
  pt: |
    Uma árvore cresce por recursão. Com **3 linhas ou menos**, ou sem nenhuma coluna candidata, ela é uma **folha**:
    apenas um número, a média de `y`. Caso contrário é um **nó**, mesmo que todos os alvos sejam iguais: divida a
    melhor coluna e faça crescer uma árvore só com as linhas de cada lado. Um nó é um dicionário com exatamente estas chaves:

    ```python
    {"column": 0, "threshold": 2.5, "left": left_tree, "right": right_tree}
    ```

    As médias são recalculadas em cada nó, e uma coluna pode ser usada de novo mais abaixo.
reference: [regression_trees, mistakes.regression_trees, generators.regression_trees]
parts:
  - name: hand_leaves
    kind: array
    prompt:
      en: The only column of `X` holds 1, 2, 3, 6, 8, 14, 22, and the targets are 2, 3, 7, 1, 5, 9, 4. Grow the tree by hand, and give its leaves from left to right.
      es: La única columna de `X` contiene 1, 2, 3, 6, 8, 14, 22, y los objetivos son 2, 3, 7, 1, 5, 9, 4. Haz crecer el árbol a mano y da sus hojas de izquierda a derecha.
      pt: A única coluna de `X` contém 1, 2, 3, 6, 8, 14, 22, e os alvos são 2, 3, 7, 1, 5, 9, 4. Faça a árvore crescer à mão e dê as folhas da esquerda para a direita.
    answer: leaves(grow(np.c_[[1, 2, 3, 6, 8, 14, 22]], np.array([2, 3, 7, 1, 5, 9, 4])))
    decimals: 1
    mistakes:
      - id: three-rows-split
        answer: leaves(grow_past_three_rows(np.c_[[1, 2, 3, 6, 8, 14, 22]], np.array([2, 3, 7, 1, 5, 9, 4])))
        say: &three-rows-split
          en: You split a group of exactly 3 rows. It is already a leaf.
          es: Divides un grupo de exactamente 3 filas. Ese grupo ya es una hoja.
          pt: Você divide um grupo de exatamente 3 linhas. Esse grupo já é uma folha.
      - id: one-split
        answer: leaves(grow_one_split(np.c_[[1, 2, 3, 6, 8, 14, 22]], np.array([2, 3, 7, 1, 5, 9, 4])))
        say: &one-split
          en: You stop after the first split. A side with more than 3 rows grows a tree of its own.
          es: Te detienes tras la primera división. Un lado con más de 3 filas genera su propio árbol.
          pt: Você para depois da primeira divisão. Um lado com mais de 3 linhas gera a sua própria árvore.
  - name: grow
    kind: function
    points: 4
    builds_on: [variance, split, best_column]
    prompt:
      en: Write `grow(X, y)`. It returns the tree.
      es: Escribe `grow(X, y)`. Devuelve el árbol.
      pt: Escreva `grow(X, y)`. Ela retorna a árvore.
    forbid: [sklearn]
    examples:
      - grow(np.array([[1], [2], [9]]), np.array([1, 2, 6]))
      - grow(np.array([[1, 1], [2, 8], [7, 2], [8, 9]]), np.array([0, 9, 4, 8]))
    hidden:
      - grow(np.array([[4, 2]]), np.array([-1.5]))
      - grow(np.full((5, 2), 3), np.array([1, 2, 2, 4, 9]))
      - grow(np.array([[1], [2], [3], [4]]), np.array([5, 5, 5, 5]))
      - grow(np.array([[0, 1], [0, 1], [0, 1], [0, 1], [5, 1]]), np.array([1, 2, 4, 8, 3]))
      - grow(np.arange(17).reshape(-1, 1) / 4, np.arange(17) ** 2 % 7)
    generate: {with: training_table, count: 10}
    mistakes:
      - {id: three-rows-split, like: grow_past_three_rows, say: *three-rows-split}
      - {id: one-split, like: grow_one_split, say: *one-split}
      - id: median-leaf
        like: grow_median_leaves
        say:
          en: Your leaves hold the median of their targets. A leaf predicts the mean.
          es: Tus hojas guardan la mediana de sus objetivos. Una hoja predice la media.
          pt: Suas folhas guardam a mediana dos alvos. Uma folha prevê a média.
