title:
  en: Within two steps
  es: A dos pasos como mucho
  pt: A até dois passos
prompt:
  en: |
    Back to the five accounts of the warm-up, `FOLLOWS`, where rows follow columns. Powers are matrix products.

    $$M = \begin{bmatrix} 0&0&1&0&0 \\ 0&0&1&1&1 \\ 0&0&0&1&1 \\ 1&0&1&0&0 \\ 0&0&1&1&0 \end{bmatrix}$$
  es: |
    Volvemos a las cinco cuentas del calentamiento, `FOLLOWS`, donde las filas siguen a las columnas. Las potencias son
    productos matriciales.

    $$M = \begin{bmatrix} 0&0&1&0&0 \\ 0&0&1&1&1 \\ 0&0&0&1&1 \\ 1&0&1&0&0 \\ 0&0&1&1&0 \end{bmatrix}$$
  pt: |
    Voltamos às cinco contas do aquecimento, `FOLLOWS`, em que as linhas seguem as colunas. As potências são produtos
    matriciais.

    $$M = \begin{bmatrix} 0&0&1&0&0 \\ 0&0&1&1&1 \\ 0&0&0&1&1 \\ 1&0&1&0&0 \\ 0&0&1&1&0 \end{bmatrix}$$
reference: [relations, mistakes.relations, generators.relations]
given: |
  import numpy as np

  FOLLOWS = np.array([
      [0, 0, 1, 0, 0],
      [0, 0, 1, 1, 1],
      [0, 0, 0, 1, 1],
      [1, 0, 1, 0, 0],
      [0, 0, 1, 1, 0],
  ])
parts:
  - name: within_two
    kind: array
    prompt: {en: Work out $M + M^2$., es: Calcula $M + M^2$., pt: Calcule $M + M^2$.}
    answer: walks_up_to(FOLLOWS, 2)
    mistakes:
      - id: element-wise
        answer: walks_element_wise(FOLLOWS, 2)
        say: &element-wise
          en: You raised each entry to the power, as `**` does, and so added $M$ to itself. Use the matrix product, `@`.
          es: Elevaste cada entrada a la potencia, como hace `**`, y así sumaste $M$ consigo misma. Usa el producto matricial, `@`.
          pt: Você elevou cada entrada à potência, como faz o `**`, e assim somou $M$ a ela mesma. Use o produto matricial, `@`.
      - id: last-power
        answer: walks_of_exactly(FOLLOWS, 2)
        say: &last-power
          en: That is the highest power alone. Add what comes before it, from $M$ on.
          es: Esa es solo la potencia más alta. Suma lo que va antes, desde $M$.
          pt: Essa é só a potência mais alta. Some o que vem antes, a partir de $M$.
      - id: clipped
        answer: walks_clipped(FOLLOWS, 2)
        say: &clipped
          en: You cut the entries off at 1. Keep the full sums.
          es: Recortaste las entradas a 1. Conserva las sumas completas.
          pt: Você limitou as entradas a 1. Mantenha as somas completas.
  - name: within_two_meaning
    kind: text
    points: 2
    prompt:
      en: In two or three sentences, what does the entry $(i, j)$ of $M + M^2$ say about the accounts? Why can the diagonal be above 0, when nobody follows themselves?
      es: En dos o tres frases, ¿qué dice de las cuentas la entrada $(i, j)$ de $M + M^2$? ¿Por qué la diagonal puede ser mayor que 0, si nadie se sigue a sí mismo?
      pt: Em duas ou três frases, o que a entrada $(i, j)$ de $M + M^2$ diz sobre as contas? Por que a diagonal pode ser maior que 0, se ninguém segue a si mesmo?
    rubric:
      - points: 1
        say:
          en: Says that it counts the ways from $i$ to $j$ along one or two arrows.
          es: Dice que cuenta los caminos de $i$ a $j$ por una o dos flechas.
          pt: Diz que ela conta os caminhos de $i$ a $j$ por uma ou duas setas.
      - points: 1
        say:
          en: Explains the diagonal by accounts that follow each other, which gives a way there and back.
          es: Explica la diagonal por las cuentas que se siguen mutuamente, lo que da un camino de ida y vuelta.
          pt: Explica a diagonal pelas contas que se seguem mutuamente, o que dá um caminho de ida e volta.
  - name: walks_up_to
    kind: function
    points: 2
    prompt:
      en: Write `walks_up_to(m, k)`, which returns $M + M^2 + \dots + M^k$ for a square numpy array of 0s and 1s and any $k \ge 1$.
      es: Escribe `walks_up_to(m, k)`, que devuelve $M + M^2 + \dots + M^k$ para un array cuadrado de numpy con ceros y unos y cualquier $k \ge 1$.
      pt: Escreva `walks_up_to(m, k)`, que retorna $M + M^2 + \dots + M^k$ para um array quadrado do numpy com zeros e uns e qualquer $k \ge 1$.
    keep_arguments: true
    examples:
      - walks_up_to(np.array([[0, 1, 1], [0, 0, 1], [1, 0, 0]]), 3)
    hidden:
      - walks_up_to(FOLLOWS, 1)
      - walks_up_to(FOLLOWS, 6)
    generate: {with: random_walk_length, count: 8}
    mistakes:
      - {id: element-wise, like: walks_element_wise, say: *element-wise}
      - {id: last-power, like: walks_of_exactly, say: *last-power}
      - {id: clipped, like: walks_clipped, say: *clipped}
      - id: power-zero
        like: walks_from_zero_steps
        say:
          en: Your diagonal is one too high, because you include $M^0$, the identity. Start at the first power.
          es: Tu diagonal tiene uno de más, porque incluyes $M^0$, la identidad. Empieza en la primera potencia.
          pt: Sua diagonal tem um a mais, porque você inclui $M^0$, a identidade. Comece na primeira potência.
