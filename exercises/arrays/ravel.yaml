title:
  en: A matrix as one long vector
  es: Una matriz como un vector largo
  pt: Uma matriz como um vetor comprido
prompt:
  en: |
    Many models take a vector, so a matrix has to be unrolled first. numpy's `ravel` does that in **row-major** order,
    as you read a page: the whole top row from left to right, then the next row.
  es: |
    Muchos modelos reciben un vector, así que antes hay que desenrollar la matriz. `ravel`, de numpy, lo hace **por
    filas**, como se lee una página: toda la fila de arriba de izquierda a derecha, y después la siguiente.
  pt: |
    Muitos modelos recebem um vetor, então antes é preciso desenrolar a matriz. O `ravel` do numpy faz isso **por
    linhas**, como se lê uma página: toda a linha de cima da esquerda para a direita, e depois a seguinte.
reference: [arrays, mistakes.arrays, generators.arrays]
variants: {with: draw_grid, count: 20}
parts:
  - name: grid_picks
    kind: array
    prompt:
      en: Let `v` be what `ravel` makes of ${{ GRID | matrix }}$. Without running it, what is `[v[2], v[5], v[9]]`?
      es: Sea `v` el resultado de aplicar `ravel` a ${{ GRID | matrix }}$. Sin ejecutarlo, ¿cuánto vale `[v[2], v[5], v[9]]`?
      pt: Seja `v` o resultado de aplicar `ravel` a ${{ GRID | matrix }}$. Sem executar, quanto vale `[v[2], v[5], v[9]]`?
    answer: unroll(np.array(GRID))[[2, 5, 9]]
    mistakes:
      - id: off-by-one
        answer: unroll(np.array(GRID))[[1, 4, 8]]
        say:
          en: You counted from 1. The top left entry is `v[0]`.
          es: Contaste desde 1. La entrada superior izquierda es `v[0]`.
          pt: Você contou a partir de 1. A entrada superior esquerda é `v[0]`.
      - id: column-major
        answer: unroll_by_columns(np.array(GRID))[[2, 5, 9]]
        say: &column-major
          en: You went down the columns, as MATLAB and R do. Finish each row before you start the next.
          es: Bajaste por las columnas, como hacen MATLAB y R. Termina cada fila antes de empezar la siguiente.
          pt: Você desceu pelas colunas, como fazem o MATLAB e o R. Termine cada linha antes de começar a seguinte.
  - name: flat_index
    kind: formula
    prompt:
      en: A matrix has `m` rows and `n` columns. At which index of the vector does `a[i][j]` land? Count from 0, and type a formula as text, such as `"m + i * j"`.
      es: Una matriz tiene `m` filas y `n` columnas. ¿En qué índice del vector queda `a[i][j]`? Cuenta desde 0 y escribe una fórmula como texto, por ejemplo `"m + i * j"`.
      pt: Uma matriz tem `m` linhas e `n` colunas. Em que índice do vetor fica `a[i][j]`? Conte a partir de 0 e escreva uma fórmula como texto, por exemplo `"m + i * j"`.
    variables: {i: [0, 5], j: [0, 5], m: [6, 12], n: [6, 12]}
    answer: i * n + j
    mistakes:
      - {id: column-major, answer: j * m + i, say: *column-major}
      - id: row-length
        answer: i * m + j
        say:
          en: You took the number of rows for the length of a row. Try your formula on a matrix that is not square.
          es: Tomaste el número de filas como la longitud de una fila. Prueba tu fórmula con una matriz que no sea cuadrada.
          pt: Você tomou o número de linhas como o comprimento de uma linha. Teste sua fórmula em uma matriz que não seja quadrada.
  - name: unroll
    kind: function
    prompt:
      en: Write `unroll(a)`, which returns the entries of a 2-D numpy array in row-major order, as a flat list or array.
      es: Escribe `unroll(a)`, que devuelve por filas las entradas de un array 2-D de numpy, como lista o array plano.
      pt: Escreva `unroll(a)`, que retorna por linhas as entradas de um array 2-D do numpy, como lista ou array plano.
    forbid: [np.ravel, np.reshape, .ravel, .flatten, .flat, .reshape]
    examples:
      - unroll(np.array([[1, 2, 3], [4, 5, 6]]))
    hidden:
      - unroll(np.array([[7]]))
      - unroll(np.array([[0.5], [-1.5], [0.5]]))
    generate: {with: random_matrix, count: 8}
    mistakes:
      - {id: column-major, like: unroll_by_columns, say: *column-major}
      - id: one-row
        like: unroll_to_one_row
        say:
          en: The order is right, but you return a matrix with one row. Drop the outer pair of brackets.
          es: El orden es correcto, pero devuelves una matriz de una fila. Quita el par exterior de corchetes.
          pt: A ordem está certa, mas você retorna uma matriz de uma linha. Tire o par externo de colchetes.
