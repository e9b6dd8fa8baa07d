title:
  en: When a product exists
  es: Cuándo existe un producto
  pt: Quando um produto existe
prompt:
  en: |
    The entry $(i, j)$ of the **matrix product** $PQ$ is the dot product of row $i$ of $P$ with column $j$ of $Q$. So
    a row of $P$ must be as long as a column of $Q$, and the order of the factors matters. A shape is written as
    (rows, columns).
  es: |
    La entrada $(i, j)$ del **producto matricial** $PQ$ es el producto escalar de la fila $i$ de $P$ por la columna $j$
    de $Q$. Por eso una fila de $P$ debe medir lo mismo que una columna de $Q$, y el orden de los factores importa. Una
    forma se escribe como (filas, columnas).
  pt: |
    A entrada $(i, j)$ do **produto matricial** $PQ$ é o produto escalar da linha $i$ de $P$ pela coluna $j$ de $Q$. Por
    isso uma linha de $P$ deve ter o mesmo tamanho que uma coluna de $Q$, e a ordem dos fatores importa. Um formato
    é escrito como (linhas, colunas).
reference: [arrays, mistakes.arrays, generators.arrays]
variants: {with: draw_factors, count: 20}
parts:
  - name: defined_products
    kind: choice
    several: true
    prompt:
      en: $P$ has the shape (2, 3), $Q$ (3, 4) and $R$ (3, 3). Which of these products exist?
      es: $P$ tiene forma (2, 3); $Q$, (3, 4), y $R$, (3, 3). ¿Cuáles de estos productos existen?
      pt: $P$ tem formato (2, 3); $Q$, (3, 4); e $R$, (3, 3). Quais destes produtos existem?
    options: [PQ, QP, PR, RP, QR, RQ, PP, RR]
    answer: [PQ, PR, RQ, RR]
    mistakes:
      - id: reversed
        answer: [QP, RP, QR, RR]
        say: &reversed
          en: You have the factors the other way round. The rows come from the left one, and the columns from the right one.
          es: Tienes los factores al revés. Las filas salen del de la izquierda, y las columnas, del de la derecha.
          pt: Você inverteu os fatores. As linhas vêm do fator da esquerda, e as colunas, do da direita.
      - id: equal-shapes
        answer: [PP, RR]
        say: &equal-shapes
          en: Equal shapes are the rule for the element-wise product. Here, compare the length of a row on the left with that of a column on the right.
          es: Tener igual forma es la regla del producto elemento a elemento. Aquí compara la longitud de una fila de la izquierda con la de una columna de la derecha.
          pt: Ter o mesmo formato é a regra do produto elemento a elemento. Aqui, compare o tamanho de uma linha da esquerda com o de uma coluna da direita.
  - name: product_shape
    kind: function
    prompt:
      en: Write `product_shape(left, right)`. It gets two shapes as tuples, and returns the shape of the product, or `None` if there is no product.
      es: Escribe `product_shape(left, right)`. Recibe dos formas como tuplas y devuelve la forma del producto, o `None` si el producto no existe.
      pt: Escreva `product_shape(left, right)`. Ela recebe dois formatos como tuplas e retorna o formato do produto, ou `None` se o produto não existir.
    examples:
      - product_shape((5, 7), (7, 1))
      - product_shape((5, 7), (6, 1))
    hidden:
      - product_shape((4, 2), (4, 2))
      - product_shape((3, 3), (3, 3))
      - product_shape((4, 1), (1, 4))
      - product_shape((2, 1), (5, 2))
      - product_shape((5, 2), (3, 2))
    generate: {with: random_shapes, count: 8}
    mistakes:
      - {id: reversed, like: shape_reversed, say: *reversed}
      - {id: equal-shapes, like: shape_element_wise, say: *equal-shapes}
      - id: unchecked
        like: shape_unchecked
        say:
          en: You return a shape even where the two inner sizes differ. Compare them first.
          es: Devuelves una forma incluso cuando los dos tamaños interiores difieren. Compáralos primero.
          pt: Você retorna um formato mesmo quando os dois tamanhos internos diferem. Compare-os primeiro.
  - name: small_product
    kind: array
    prompt:
      en: Work out $UV$ by hand, for $U = {{ LEFT | matrix }}$ and $V = {{ RIGHT | matrix }}$.
      es: Calcula $UV$ a mano, con $U = {{ LEFT | matrix }}$ y $V = {{ RIGHT | matrix }}$.
      pt: Calcule $UV$ à mão, com $U = {{ LEFT | matrix }}$ e $V = {{ RIGHT | matrix }}$.
    answer: np.matmul(LEFT, RIGHT)
    mistakes:
      - {id: reversed, answer: "np.matmul(RIGHT, LEFT)", say: *reversed}
      - id: element-wise
        answer: np.multiply(LEFT, RIGHT)
        say: &element-wise
          en: You multiplied entry by entry, as `*` does. Each entry of a matrix product needs a whole row and a whole column.
          es: Multiplicaste entrada a entrada, como hace `*`. Cada entrada de un producto matricial necesita una fila y una columna enteras.
          pt: Você multiplicou entrada a entrada, como faz o `*`. Cada entrada de um produto matricial precisa de uma linha e de uma coluna inteiras.
      - id: rows-with-rows
        answer: np.inner(LEFT, RIGHT)
        say: &rows-with-rows
          en: You multiplied rows by rows, which transposes the right factor. Go down its columns instead.
          es: Multiplicaste filas por filas, lo que traspone el factor derecho. Baja por sus columnas.
          pt: Você multiplicou linhas por linhas, o que transpõe o fator da direita. Desça pelas colunas dele.
  - name: matrix_product
    kind: function
    points: 2
    prompt:
      en: Write `matrix_product(a, b)` for two 2-D numpy arrays, of integers or floats, whose product exists. You may call your `dot_product`.
      es: Escribe `matrix_product(a, b)` para dos arrays 2-D de numpy, de enteros o floats, cuyo producto existe. Puedes llamar a tu `dot_product`.
      pt: Escreva `matrix_product(a, b)` para dois arrays 2-D do numpy, de inteiros ou floats, cujo produto existe. Você pode chamar sua `dot_product`.
    forbid: ["@", np.dot, .dot, np.vdot, np.vecdot, np.inner, np.matmul, np.tensordot, np.einsum]
    builds_on: [dot_product]
    examples:
      - matrix_product(np.array([[1, 2], [0, -1]]), np.array([[3, 0], [4, 5]]))
      - matrix_product(np.array([[1, 2, 3]]), np.array([[1, 0], [0, 1], [2, 2]]))
    hidden:
      - matrix_product(np.array([[1], [2], [3]]), np.array([[0.5, -1.5]]))
      - matrix_product(np.arange(16).reshape(4, 4) / 4, np.arange(16).reshape(4, 4) % 5)
    generate: {with: random_factors, count: 8}
    mistakes:
      - {id: reversed, like: product_reversed, say: *reversed}
      - {id: element-wise, like: product_element_wise, say: *element-wise}
      - {id: rows-with-rows, like: product_of_rows, say: *rows-with-rows}
