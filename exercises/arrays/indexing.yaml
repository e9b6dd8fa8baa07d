title:
  en: Counting from 0 and from 1
  es: Contar desde 0 y desde 1
  pt: Contar a partir de 0 e de 1
prompt:
  en: |
    An entry of a matrix is named by its row first and its column second. Python counts from 0, so the top left
    entry is `A[0][0]`. Mathematics counts from 1, and calls the same entry $a_{1,1}$.

    $$A = \begin{bmatrix} 20&12&13&1 \\ 20&13&5&0 \\ 15&10&12&0 \\ 3&9&6&1 \end{bmatrix} \qquad B = {{ MY_MATRIX | matrix }}$$
  es: |
    Una entrada de una matriz se nombra primero por su fila y después por su columna. Python cuenta desde 0, así que
    la entrada superior izquierda es `A[0][0]`. En matemáticas se cuenta desde 1, y esa misma entrada es $a_{1,1}$.

    $$A = \begin{bmatrix} 20&12&13&1 \\ 20&13&5&0 \\ 15&10&12&0 \\ 3&9&6&1 \end{bmatrix} \qquad B = {{ MY_MATRIX | matrix }}$$
  pt: |
    Uma entrada de uma matriz é indicada primeiro pela linha e depois pela coluna. O Python conta a partir de 0, então
    a entrada superior esquerda é `A[0][0]`. A matemática conta a partir de 1 e chama essa mesma entrada de $a_{1,1}$.

    $$A = \begin{bmatrix} 20&12&13&1 \\ 20&13&5&0 \\ 15&10&12&0 \\ 3&9&6&1 \end{bmatrix} \qquad B = {{ MY_MATRIX | matrix }}$$
reference: [arrays, mistakes.arrays, generators.arrays]
variants: {with: draw_place, count: 20}
given: |
  import numpy as np

  A = np.array([[20, 12, 13, 1], [20, 13, 5, 0], [15, 10, 12, 0], [3, 9, 6, 1]])
parts:
  - name: from_zero
    kind: number
    prompt:
      en: Without running it, what is `A[1][2]` in Python?
      es: Sin ejecutarlo, ¿cuánto vale `A[1][2]` en Python?
      pt: Sem executar, quanto vale `A[1][2]` em Python?
    answer: A[1][2]
    mistakes:
      - id: off-by-one
        answer: entry(A, 1, 2)
        say:
          en: You counted from 1. In Python the top row and the left column both have the index 0.
          es: Contaste desde 1. En Python, la fila de arriba y la columna de la izquierda tienen el índice 0.
          pt: Você contou a partir de 1. Em Python, a linha de cima e a coluna da esquerda têm o índice 0.
      - id: column-first
        answer: A[2][1]
        say: &column-first
          en: You took the first index as the column. Go down to the row first, then along to the column.
          es: Tomaste el primer índice como la columna. Baja primero hasta la fila y avanza después hasta la columna.
          pt: Você tomou o primeiro índice como a coluna. Desça primeiro até a linha e depois avance até a coluna.
  - name: from_one
    kind: number
    prompt:
      en: In the notation of mathematics, what is $b_{i,j}$ for $i$ = {{ ROW }} and $j$ = {{ COLUMN }}?
      es: En la notación matemática, ¿cuánto vale $b_{i,j}$ con $i$ = {{ ROW }} y $j$ = {{ COLUMN }}?
      pt: Na notação matemática, quanto vale $b_{i,j}$ com $i$ = {{ ROW }} e $j$ = {{ COLUMN }}?
    answer: entry(np.array(MY_MATRIX), ROW, COLUMN)
    mistakes:
      - id: off-by-one
        answer: entry_from_zero(np.array(MY_MATRIX), ROW, COLUMN)
        say: &from-zero
          en: You counted from 0. In mathematics the top row is row 1, so each Python index is one less.
          es: Contaste desde 0. En matemáticas la fila de arriba es la fila 1, así que cada índice de Python es uno menos.
          pt: Você contou a partir de 0. Na matemática a linha de cima é a linha 1, então cada índice do Python é um a menos.
      - {id: column-first, answer: "entry_column_first(np.array(MY_MATRIX), ROW, COLUMN)", say: *column-first}
  - name: entry
    kind: function
    prompt:
      en: Write `entry(a, i, j)`, which returns $a_{i,j}$ of a 2-D numpy array, counting from 1. The entry always exists.
      es: Escribe `entry(a, i, j)`, que devuelve el $a_{i,j}$ de un array 2-D de numpy, contando desde 1. La entrada siempre existe.
      pt: Escreva `entry(a, i, j)`, que retorna o $a_{i,j}$ de um array 2-D do numpy, contando a partir de 1. A entrada sempre existe.
    examples:
      - entry(A, 1, 1)
      - entry(A, 3, 1)
    hidden:
      - entry(A, 4, 4)
      - entry(np.array([[0.5, 1.5, 2.5]]), 1, 3)
    generate: {with: random_entry, count: 8}
    mistakes:
      - {id: off-by-one, like: entry_from_zero, say: *from-zero}
      - {id: column-first, like: entry_column_first, say: *column-first}
