title:
  en: Two steps along the arrows
  es: Dos pasos por las flechas
  pt: Dois passos pelas setas
prompt:
  en: |
    Rows follow columns in this team of four accounts, numbered from 0:

    $$T = {{ TEAM | matrix }}$$

    The entry $(i, j)$ of the matrix product $T^2 = TT$ is $\sum_k T_{ik} T_{kj}$. A term of that sum is 1 only when both
    of its factors are.
  es: |
    Las filas siguen a las columnas en este equipo de cuatro cuentas, numeradas desde 0:

    $$T = {{ TEAM | matrix }}$$

    La entrada $(i, j)$ del producto matricial $T^2 = TT$ es $\sum_k T_{ik} T_{kj}$. Un término de esa suma vale 1 solo
    cuando sus dos factores valen 1.
  pt: |
    As linhas seguem as colunas nesta equipe de quatro contas, numeradas a partir de 0:

    $$T = {{ TEAM | matrix }}$$

    A entrada $(i, j)$ do produto matricial $T^2 = TT$ é $\sum_k T_{ik} T_{kj}$. Um termo dessa soma só vale 1 quando seus
    dois fatores valem 1.
reference: [relations, mistakes.relations, generators.relations, pictures.relations]
variants: {with: draw_team, count: 20}
pictures:
  - draw: draw_follows(ax, np.array(TEAM))
    alt:
      en: The four accounts, with an arrow for each 1 of the matrix T, from its row to its column.
      es: Las cuatro cuentas, con una flecha por cada 1 de la matriz T, de su fila a su columna.
      pt: As quatro contas, com uma seta para cada 1 da matriz T, da sua linha para a sua coluna.
parts:
  - name: team_squared
    kind: array
    points: 2
    prompt: {en: Work out $T^2$ by hand., es: Calcula $T^2$ a mano., pt: Calcule $T^2$ à mão.}
    answer: square(np.array(TEAM))
    mistakes:
      - id: element-wise
        answer: square_each_entry(np.array(TEAM))
        say:
          en: Squaring each entry, as `T ** 2` and `T * T` do, leaves 0s and 1s as they are. Multiply whole rows by whole columns.
          es: Elevar cada entrada al cuadrado, como hacen `T ** 2` y `T * T`, deja igual los ceros y los unos. Multiplica filas enteras por columnas enteras.
          pt: Elevar cada entrada ao quadrado, como fazem `T ** 2` e `T * T`, deixa os zeros e os uns como estão. Multiplique linhas inteiras por colunas inteiras.
      - id: transposed
        answer: square_transposed(np.array(TEAM))
        say:
          en: Your result is transposed. Row $i$ times column $j$ belongs in row $i$ and column $j$.
          es: Tu resultado está traspuesto. La fila $i$ por la columna $j$ va en la fila $i$ y la columna $j$.
          pt: Seu resultado está transposto. A linha $i$ vezes a coluna $j$ vai na linha $i$ e na coluna $j$.
      - id: rows-with-rows
        answer: square_rows_with_rows(np.array(TEAM))
        say: &rows-with-rows
          en: You paired row $i$ with row $j$, which finds the accounts that both follow. Pair it with column $j$.
          es: Combinaste la fila $i$ con la fila $j$, lo que da las cuentas que ambas siguen. Combínala con la columna $j$.
          pt: Você combinou a linha $i$ com a linha $j$, o que dá as contas que ambas seguem. Combine-a com a coluna $j$.
      - id: clipped
        answer: square_clipped(np.array(TEAM))
        say:
          en: You cut the sums off at 1. Add up all of their terms.
          es: Recortaste las sumas a 1. Suma todos sus términos.
          pt: Você limitou as somas a 1. Some todos os termos delas.
  - name: entry_meaning
    kind: choice
    prompt:
      en: In some other network, the entry $(1, 3)$ of the squared matrix is 2. What does that tell you?
      es: En otra red, la entrada $(1, 3)$ de la matriz al cuadrado es 2. ¿Qué te dice eso?
      pt: Em outra rede, a entrada $(1, 3)$ da matriz ao quadrado é 2. O que isso diz?
    options:
      - id: A
        label: {en: Two accounts are followed by both 1 and 3, es: Hay dos cuentas a las que siguen tanto 1 como 3, pt: Há duas contas seguidas tanto por 1 quanto por 3}
      - id: B
        label: {en: The shortest way from 1 to 3 has two arrows, es: El camino más corto de 1 a 3 tiene dos flechas, pt: O caminho mais curto de 1 a 3 tem duas setas}
      - id: C
        label: {en: Two of the accounts that 1 follows follow 3, es: Dos de las cuentas a las que sigue 1 siguen a 3, pt: Duas das contas que 1 segue seguem 3}
      - id: D
        label: {en: Two of the accounts that 3 follows follow 1, es: Dos de las cuentas a las que sigue 3 siguen a 1, pt: Duas das contas que 3 segue seguem 1}
    answer: C
    mistakes:
      - {id: rows-with-rows, answer: A, say: *rows-with-rows}
      - id: length-for-count
        answer: B
        say:
          en: The entry is a count, not a length, and it ignores any direct arrow. Put $T_{1k} T_{k3} = 1$ into words.
          es: La entrada es un recuento, no una longitud, e ignora cualquier flecha directa. Di con palabras qué significa $T_{1k} T_{k3} = 1$.
          pt: A entrada é uma contagem, não um comprimento, e ignora qualquer seta direta. Diga em palavras o que significa $T_{1k} T_{k3} = 1$.
      - id: transposed
        answer: D
        say:
          en: You read the arrows backwards. Rows follow columns in both factors of $T_{1k} T_{k3}$.
          es: Leíste las flechas al revés. Las filas siguen a las columnas en ambos factores de $T_{1k} T_{k3}$.
          pt: Você leu as setas ao contrário. As linhas seguem as colunas nos dois fatores de $T_{1k} T_{k3}$.
  - name: go_betweens
    kind: function
    points: 2
    prompt:
      en: Write `go_betweens(m, i, j)`. It gets such a matrix as a numpy array, and returns each $k$ that adds 1 to the entry $(i, j)$ of its square, in rising order, as a flat list or array, perhaps empty. `i` may equal `j`.
      es: Escribe `go_betweens(m, i, j)`. Recibe una matriz así como array de numpy y devuelve cada $k$ que suma 1 a la entrada $(i, j)$ de su cuadrado, en orden creciente, como lista o array plano, quizá vacío. `i` puede ser igual a `j`.
      pt: Escreva `go_betweens(m, i, j)`. Ela recebe uma matriz dessas como array do numpy e retorna cada $k$ que soma 1 à entrada $(i, j)$ do seu quadrado, em ordem crescente, como lista ou array plano, talvez vazio. `i` pode ser igual a `j`.
    examples:
      - go_betweens(np.array([[0, 1, 1], [0, 0, 1], [1, 0, 0]]), 0, 2)
      - go_betweens(np.array([[0, 1, 1], [0, 0, 1], [1, 0, 0]]), 1, 2)
    hidden:
      - go_betweens(np.tri(6, k=-1, dtype=int), 5, 1)
      - go_betweens(1 - np.eye(4, dtype=int), 2, 2)
    generate: {with: random_ends, count: 10}
    mistakes:
      - {id: rows-with-rows, like: followed_by_both, say: *rows-with-rows}
