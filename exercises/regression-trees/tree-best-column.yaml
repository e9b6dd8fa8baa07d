title:
  en: Which column to split
  es: Qué columna dividir
  pt: Qual coluna dividir
prompt:
  en: |
    Split each column at its mean, and work out the variance of the **targets** `y` on each side. A column's
    **score** is the smaller of its two variances. The column with the least score wins: it sets apart the group
    that is easiest to predict.

    On a tie, the column with the lowest index wins. A column that leaves one side empty is not a candidate.
  es: |
    Separa las filas según la media de cada columna y calcula la varianza de los **objetivos** `y` en cada lado. La **puntuación**
    de una columna es la menor de sus dos varianzas. Gana la columna de menor puntuación: es la que separa el grupo
    más fácil de predecir.

    Si hay empate, gana la columna de menor índice. Una columna que deja un lado vacío no es candidata.
  pt: |
    Separe as linhas segundo a média de cada coluna e calcule a variância dos **alvos** `y` de cada lado. A **pontuação** de uma coluna
    é a menor das suas duas variâncias. Vence a coluna de menor pontuação: é a que separa o grupo mais fácil de prever.

    Em caso de empate, vence a coluna de menor índice. Uma coluna que deixa um lado vazio não é candidata.
reference: [regression_trees, mistakes.regression_trees, generators.regression_trees]
variants: {with: draw_choice, count: 20}
parts:
  - name: hand_variances
    kind: array
    points: 2
    prompt:
      en: |
        The rows of `X` are {{ CHOICE_X }} and their targets are {{ CHOICE_Y }}. Work out the four variances by hand, to
        two decimals. Give a 2 × 2 matrix with a row `[left, right]` for each column of `X`.
      es: |
        Las filas de `X` son {{ CHOICE_X }} y sus objetivos son {{ CHOICE_Y }}. Calcula a mano las cuatro varianzas, con
        dos decimales. Da una matriz 2 × 2 con una fila `[izquierda, derecha]` por cada columna de `X`.
      pt: |
        As linhas de `X` são {{ CHOICE_X }} e os alvos são {{ CHOICE_Y }}. Calcule à mão as quatro variâncias, com duas
        casas decimais. Dê uma matriz 2 × 2 com uma linha `[esquerda, direita]` para cada coluna de `X`.
    answer: side_variances(np.array(CHOICE_X), np.array(CHOICE_Y))
    tolerance: {abs: 0.01}
    mistakes:
      - id: sample-variance
        answer: side_variances(np.array(CHOICE_X), np.array(CHOICE_Y), sample_variance)
        say: &sample-variance
          en: You used the sample variance, which inflates the small sides most. Divide by $n$, not by $n - 1$.
          es: Usaste la varianza muestral, que infla sobre todo los lados pequeños. Divide entre $n$, no entre $n - 1$.
          pt: Você usou a variância amostral, que infla principalmente os lados pequenos. Divida por $n$, não por $n - 1$.
  - name: hand_column
    kind: number
    builds_on: [hand_variances]
    prompt:
      en: Which column wins? Give its index.
      es: ¿Qué columna gana? Da su índice.
      pt: Qual coluna vence? Dê o índice dela.
    answer: np.argmin(np.min(hand_variances, axis=1))
  - name: best_column
    kind: function
    points: 3
    builds_on: [variance, split]
    prompt:
      en: Write `best_column(X, y)`. It returns the winner's index, or `None` if there is no candidate.
      es: Escribe `best_column(X, y)`. Devuelve el índice de la ganadora, o `None` si no hay ninguna candidata.
      pt: Escreva `best_column(X, y)`. Ela retorna o índice da vencedora, ou `None` se não houver candidata.
    forbid: [sklearn]
    examples:
      - best_column(np.array([[1, 1], [2, 8], [7, 2], [8, 9]]), np.array([0, 9, 4, 8]))
      - best_column(np.array([[3, 5], [3, 5]]), np.array([1, 2]))
    hidden:
      - best_column(np.array([[4, 1], [4, 2], [4, 7], [4, 8]]), np.array([0, 9, 1, 8]))
      - best_column(np.array([[0, 9, 0], [1, 0, 0], [8, 0, 9], [9, 0, 0]]), np.array([1, 3, 6, 10]))
      - best_column(np.array([[0, 0], [0, 1], [1, 0], [1, 0], [1, 0], [1, 1]]), np.array([0, 3, 4, 4, 2, 9]))
      - best_column(np.array([[0, 0], [0, 1], [1, 0], [1, 0], [1, 0], [1, 1]]), np.array([0, 3, 4, 4, 1, 20]))
      - best_column(np.array([[0, 1], [0, 1], [1, 1], [1, 0], [1, 1], [1, 0]]), np.array([0, 2, 3, 9, 1, 30]))
      - best_column(np.array([[0.5, 2.0], [1.5, 0.25], [0.75, 0.5], [2.0, 3.0]]), np.array([0.1, 0.9, 0.7, -0.6]))
    generate: {with: training_table, count: 12}
    mistakes:
      - {id: sample-variance, like: column_by_sample_variance, say: *sample-variance}
      - id: both-sides
        like: column_by_both_sides
        say:
          en: You combine both sides, as most libraries do. In this tree a column's score is only the smaller variance.
          es: Combinas los dos lados, como la mayoría de las bibliotecas. En este árbol, la puntuación de una columna es solo la varianza menor.
          pt: Você combina os dois lados, como a maioria das bibliotecas. Nesta árvore, a pontuação de uma coluna é só a menor variância.
      - id: left-only
        like: column_by_left_side
        say:
          en: You look only at the left side. The right side may have the smaller variance, so compare both.
          es: Solo miras el lado izquierdo. El derecho puede tener la varianza menor, así que compara los dos.
          pt: Você olha só o lado esquerdo. O direito pode ter a menor variância, então compare os dois.
      - id: last-tie
        like: last_best_column
        say:
          en: On a tie you keep the last column. Replace the best so far only when a score is strictly less.
          es: En un empate te quedas con la última columna. Cambia la mejor hasta el momento solo si la puntuación es estrictamente menor.
          pt: No empate você fica com a última coluna. Troque a melhor até agora só quando a pontuação for estritamente menor.
  - name: outlier_effect
    kind: text
    points: 2
    prompt:
      en: One row has such a huge value in a column that it ends up alone on the right. What is that column's score, why is this a weakness, and how would you change the score? Answer in two or three sentences.
      es: Una fila tiene un valor tan grande en una columna que queda sola a la derecha. ¿Qué puntuación tiene esa columna, por qué es una debilidad y cómo cambiarías la puntuación? Responde en dos o tres frases.
      pt: Uma linha tem um valor tão grande em uma coluna que fica sozinha à direita. Qual é a pontuação dessa coluna, por que isso é uma fraqueza e como você mudaria a pontuação? Responda em duas ou três frases.
    rubric:
      - points: 1
        say:
          en: Gives the score of a side with one row, and sees that no column beats it, however mixed the other side is.
          es: Da la puntuación de un lado con una sola fila y ve que ninguna columna la supera, por mezclado que esté el otro lado.
          pt: Dá a pontuação de um lado com uma só linha e percebe que nenhuma coluna a supera, por mais misturado que esteja o outro lado.
      - points: 1
        say:
          en: Proposes a remedy that works, such as weighting both variances by their numbers of rows.
          es: Propone un remedio que funciona, como ponderar las dos varianzas por su número de filas.
          pt: Propõe uma solução que funciona, como ponderar as duas variâncias pelo número de linhas.
