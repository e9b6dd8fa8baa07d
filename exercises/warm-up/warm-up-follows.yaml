title:
  en: Who follows whom
  es: Quién sigue a quién
  pt: Quem segue quem
prompt:
  en: |
    Five accounts, numbered from 0, follow each other as the matrix `FOLLOWS` says. Rows follow columns:
    $M_{ij} = 1$ when $i$ follows $j$.

    $$M = \begin{bmatrix} 0&0&1&0&0 \\ 0&0&1&1&1 \\ 0&0&0&1&1 \\ 1&0&1&0&0 \\ 0&0&1&1&0 \end{bmatrix}$$

    Its **square** is the matrix product $M^2 = MM$. The entry $(i, j)$ is row $i$ times column $j$, that is
    $\sum_k M_{ik} M_{kj}$. It counts the ways from $i$ to $j$ along exactly two arrows.
  es: |
    Cinco cuentas, numeradas desde 0, se siguen como indica la matriz `FOLLOWS`. Las filas siguen a las columnas:
    $M_{ij} = 1$ cuando $i$ sigue a $j$.

    $$M = \begin{bmatrix} 0&0&1&0&0 \\ 0&0&1&1&1 \\ 0&0&0&1&1 \\ 1&0&1&0&0 \\ 0&0&1&1&0 \end{bmatrix}$$

    Su **cuadrado** es el producto matricial $M^2 = MM$. La entrada $(i, j)$ es la fila $i$ por la columna $j$, es
    decir, $\sum_k M_{ik} M_{kj}$. Cuenta las formas de ir de $i$ a $j$ por exactamente dos flechas.
  pt: |
    Cinco contas, numeradas a partir de 0, se seguem como indica a matriz `FOLLOWS`. As linhas seguem as colunas:
    $M_{ij} = 1$ quando $i$ segue $j$.

    $$M = \begin{bmatrix} 0&0&1&0&0 \\ 0&0&1&1&1 \\ 0&0&0&1&1 \\ 1&0&1&0&0 \\ 0&0&1&1&0 \end{bmatrix}$$

    Seu **quadrado** é o produto matricial $M^2 = MM$. A entrada $(i, j)$ é a linha $i$ vezes a coluna $j$, ou seja,
    $\sum_k M_{ik} M_{kj}$. Ela conta as maneiras de ir de $i$ a $j$ por exatamente duas setas.
reference: [relations, mistakes.relations, generators.relations, pictures.relations]
given: |
  import numpy as np

  FOLLOWS = np.array([
      [0, 0, 1, 0, 0],
      [0, 0, 1, 1, 1],
      [0, 0, 0, 1, 1],
      [1, 0, 1, 0, 0],
      [0, 0, 1, 1, 0],
  ])
pictures:
  - draw: draw_follows(ax, FOLLOWS)
    alt:
      en: The five accounts, with an arrow from each to those that it follows. 0 follows 2; 1 follows 2, 3 and 4; 2 follows 3 and 4; 3 follows 0 and 2; 4 follows 2 and 3.
      es: Las cinco cuentas, con una flecha de cada una a las que sigue. 0 sigue a 2; 1 sigue a 2, 3 y 4; 2 sigue a 3 y 4; 3 sigue a 0 y 2; 4 sigue a 2 y 3.
      pt: As cinco contas, com uma seta de cada uma para as que ela segue. 0 segue 2; 1 segue 2, 3 e 4; 2 segue 3 e 4; 3 segue 0 e 2; 4 segue 2 e 3.
parts:
  - name: follows_squared
    kind: array
    prompt:
      en: Work out $M^2$ by hand.
      es: Calcula $M^2$ a mano.
      pt: Calcule $M^2$ à mão.
    answer: square(FOLLOWS)
    mistakes:
      - id: element-wise
        answer: square_each_entry(FOLLOWS)
        say: &element-wise
          en: You squared each entry by itself, as `M ** 2` and `M * M` do. The matrix product, `@` in numpy, takes a whole row times a whole column.
          es: Elevaste al cuadrado cada entrada por separado, como hacen `M ** 2` y `M * M`. El producto matricial, `@` en numpy, multiplica una fila entera por una columna entera.
          pt: Você elevou cada entrada ao quadrado separadamente, como fazem `M ** 2` e `M * M`. O produto matricial, `@` no numpy, multiplica uma linha inteira por uma coluna inteira.
      - id: transposed
        answer: square_transposed(FOLLOWS)
        say: &transposed
          en: Your rows and columns have changed places. Put the account where a way starts in the row, and the one where it ends in the column.
          es: Tus filas y columnas están intercambiadas. Pon en la fila la cuenta donde empieza el camino, y en la columna aquella donde termina.
          pt: Suas linhas e colunas estão trocadas. Coloque na linha a conta onde o caminho começa e na coluna aquela onde ele termina.
      - id: rows-with-rows
        answer: square_rows_with_rows(FOLLOWS)
        say: &rows-with-rows
          en: You multiplied rows by rows, which gives $MM^T$ and counts the accounts that both follow. Multiply row $i$ by column $j$.
          es: Multiplicaste filas por filas, lo que da $MM^T$ y cuenta a quiénes siguen ambas cuentas. Multiplica la fila $i$ por la columna $j$.
          pt: Você multiplicou linhas por linhas, o que dá $MM^T$ e conta quem as duas contas seguem. Multiplique a linha $i$ pela coluna $j$.
      - id: clipped
        answer: square_clipped(FOLLOWS)
        say: &clipped
          en: Your entries only say whether there is a way. Count how many ways there are.
          es: Tus entradas solo dicen si hay un camino. Cuenta cuántos caminos hay.
          pt: Suas entradas só dizem se existe um caminho. Conte quantos caminhos existem.
  - name: square
    kind: function
    points: 2
    prompt:
      en: Write `square(m)`. It gets a square numpy array of integers, of any size, and returns the matrix product of `m` with itself.
      es: Escribe `square(m)`. Recibe un array cuadrado de numpy con enteros, de cualquier tamaño, y devuelve el producto matricial de `m` por sí misma.
      pt: Escreva `square(m)`. Ela recebe um array quadrado do numpy com inteiros, de qualquer tamanho, e retorna o produto matricial de `m` por ela mesma.
    examples:
      - square(np.array([[0, 1, 1], [0, 0, 1], [1, 0, 0]]))
      - square(np.array([[1, 2], [3, 4]]))
    hidden:
      - square(FOLLOWS)
      - square(np.array([[3]]))
      - square(np.array([[2, -1, 0], [0, 3, 5], [-4, 1, 1]]))
    generate: {with: random_follows, count: 8}
    mistakes:
      - {id: element-wise, like: square_each_entry, say: *element-wise}
      - {id: transposed, like: square_transposed, say: *transposed}
      - {id: rows-with-rows, like: square_rows_with_rows, say: *rows-with-rows}
      - {id: clipped, like: square_clipped, say: *clipped}
