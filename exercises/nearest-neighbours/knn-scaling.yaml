title:
  en: Normalising the features
  es: Normalizar las características
  pt: Normalizar os atributos
prompt:
  en: |
    A feature with large numbers drowns the others in a distance, however little it matters. **Min-max
    normalisation** puts all the columns on one scale:

    $$x' = \frac{x - \text{low}}{\text{high} - \text{low}}$$

    Here low and high are the least and the greatest value of that column **in the training table**. New rows are
    scaled with those same numbers, so they may fall outside $[0, 1]$. Where high equals low, divide by 1 instead.

    Three parts from a factory (synthetic data) are the training table. A new part has 3100 hours and 0.7 mm.

    | row | machine hours | coating (mm) |
    |---|---|---|
    | 0 | 3000 | 0.3 |
    | 1 | 4000 | 0.8 |
    | 2 | 8000 | 0.6 |
  es: |
    Una característica con números grandes ahoga a las demás en la distancia, por poco que importe. La
    **normalización min-max** pone todas las columnas en una misma escala:

    $$x' = \frac{x - \text{mín}}{\text{máx} - \text{mín}}$$

    El mínimo y el máximo son los de esa columna **en la tabla de entrenamiento**. Las filas nuevas se escalan con
    esos mismos números, así que pueden quedar fuera de $[0, 1]$. Si el máximo es igual al mínimo, divide entre 1.

    Tres piezas de una fábrica (datos sintéticos) forman la tabla de entrenamiento. Una pieza nueva tiene 3100 horas y 0.7 mm.

    | fila | horas de máquina | recubrimiento (mm) |
    |---|---|---|
    | 0 | 3000 | 0.3 |
    | 1 | 4000 | 0.8 |
    | 2 | 8000 | 0.6 |
  pt: |
    Um atributo com números grandes abafa os outros na distância, por menos que importe. A **normalização min-max**
    coloca todas as colunas na mesma escala:

    $$x' = \frac{x - \text{mín}}{\text{máx} - \text{mín}}$$

    O mínimo e o máximo são os dessa coluna **na tabela de treino**. As linhas novas são escaladas com esses mesmos
    números, então podem ficar fora de $[0, 1]$. Se o máximo for igual ao mínimo, divida por 1.

    Três peças de uma fábrica (dados sintéticos) formam a tabela de treino. Uma peça nova tem 3100 horas e 0.7 mm.

    | linha | horas de máquina | revestimento (mm) |
    |---|---|---|
    | 0 | 3000 | 0.3 |
    | 1 | 4000 | 0.8 |
    | 2 | 8000 | 0.6 |
reference: [neighbours, mistakes.neighbours, generators.neighbours, judges.neighbours]
given: |
  FACTORY = np.array([[3000, 0.3], [4000, 0.8], [8000, 0.6]])
  NEW_PART = np.array([3100, 0.7])
  LABELLED_PARTS = np.column_stack([np.arange(1000, 9000, 200), np.tile([0.25, 0.7, 0.35, 0.75], 10)])
  PART_QUALITY = np.tile(["faulty", "good"], 20)
parts:
  - name: scaled_part
    kind: array
    prompt:
      en: Normalise the new part by hand. Give its two values.
      es: Normaliza a mano la pieza nueva. Da sus dos valores.
      pt: Normalize à mão a peça nova. Dê os dois valores.
    answer: rescale(FACTORY, NEW_PART)
    decimals: 2
    mistakes:
      - id: divided-by-high
        answer: (NEW_PART - FACTORY.min(axis=0)) / FACTORY.max(axis=0)
        say:
          en: You divided by the greatest value. Divide by the width of the column's range.
          es: Dividiste entre el valor máximo. Divide entre la amplitud del rango de la columna.
          pt: Você dividiu pelo valor máximo. Divida pela amplitude da coluna.
  - name: nearest_before_and_after
    kind: array
    builds_on: [scaled_part]
    prompt:
      en: Which row is nearest to the new part before normalising, and which after? Give the two indices in that order.
      es: ¿Qué fila es la más cercana a la pieza nueva antes de normalizar, y cuál después? Da los dos índices en ese orden.
      pt: Qual linha é a mais próxima da peça nova antes de normalizar, e qual depois? Dê os dois índices nessa ordem.
    answer: np.r_[nearest(FACTORY, NEW_PART, 1), nearest(rescale(FACTORY, FACTORY), scaled_part, 1)]
  - name: rescale
    kind: function
    points: 2
    keep_arguments: true
    prompt:
      en: Write `rescale(train, X)`. It returns a new table, `X` normalised with the ranges of the table `train`.
      es: Escribe `rescale(train, X)`. Devuelve una tabla nueva, `X` normalizada con los rangos de la tabla `train`.
      pt: Escreva `rescale(train, X)`. Ela retorna uma nova tabela, `X` normalizada com os intervalos da tabela `train`.
    forbid: [sklearn, scipy]
    examples:
      - rescale(np.array([[0, 100], [4, 300], [2, 200]]), np.array([[1, 400], [4, 150]]))
    hidden:
      - rescale(np.array([[5, 1], [5, 3]]), np.array([[5, 2], [7, 0]]))
      - rescale(np.array([[0.25, -4.0, 1.0], [0.5, -1.0, 2.0]]), np.array([[0.3, -2.0, 4.0]]))
      - rescale(np.array([[2.0, 3.0]]), np.array([[2.0, 1.5]]))
    generate: {with: two_tables, count: 10}
    mistakes:
      - id: own-range
        like: rescale_by_itself
        say:
          en: You scale `X` by its own range, so new rows and training rows get different units. Take the range from `train`.
          es: Escalas `X` con su propio rango, y las filas nuevas quedan en otras unidades que las de entrenamiento. Toma el rango de `train`.
          pt: Você escala `X` pelo próprio intervalo, e as linhas novas ficam em unidades diferentes das de treino. Use o intervalo de `train`.
      - id: whole-table
        like: rescale_by_whole_table
        say:
          en: You use one range for the whole table, so the large feature still dominates. Take one per column, with `axis=0`.
          es: Usas un solo rango para toda la tabla, y la característica grande sigue dominando. Toma uno por columna, con `axis=0`.
          pt: Você usa um só intervalo para a tabela toda, e o atributo grande continua dominando. Use um por coluna, com `axis=0`.
      - id: constant-column
        like: rescale_dividing_by_zero
        say:
          en: A column that is constant in `train` makes you divide by zero. Divide by 1 there.
          es: Una columna constante en `train` te hace dividir entre cero. En ese caso, divide entre 1.
          pt: Uma coluna constante em `train` faz você dividir por zero. Nesse caso, divida por 1.
      - id: clipped
        like: rescale_and_clip
        say:
          en: You force the result between 0 and 1. A new row beyond the training range must stay beyond it.
          es: Fuerzas el resultado a quedar entre 0 y 1. Una fila nueva fuera del rango de entrenamiento debe seguir fuera.
          pt: Você força o resultado a ficar entre 0 e 1. Uma linha nova fora do intervalo de treino deve continuar fora.
  - name: classify_parts
    kind: function
    points: 2
    prompt:
      en: |
        Write `classify_parts(X, y, Q)`. `X` holds 40 to 80 synthetic parts with those two columns, and the array `y`
        says whether each is `"good"` or `"faulty"`. Return a label for each row of `Q`. The method and `k` are up to
        you, but you must get at least 90% right on parts that you have not seen. Raw distances will not do.
      es: |
        Escribe `classify_parts(X, y, Q)`. `X` contiene de 40 a 80 piezas sintéticas con esas dos columnas, y el array `y`
        dice si cada una es `"good"` o `"faulty"`. Devuelve una etiqueta por fila de `Q`. Tú eliges el método y `k`,
        pero debes acertar al menos el 90 % en piezas que no has visto. Con las distancias sin normalizar no basta.
      pt: |
        Escreva `classify_parts(X, y, Q)`. `X` contém de 40 a 80 peças sintéticas com essas duas colunas, e o array `y` diz
        se cada uma é `"good"` ou `"faulty"`. Retorne um rótulo por linha de `Q`. Você escolhe o método e `k`, mas
        precisa acertar pelo menos 90% em peças que não viu. As distâncias sem normalizar não bastam.
    accept: is_accurate
    forbid: [sklearn, scipy]
    examples:
      - classify_parts(LABELLED_PARTS, PART_QUALITY, np.array([[2200, 0.72], [6800, 0.26]]))
    hidden:
      - classify_parts(*factory_parts(1))
      - classify_parts(*factory_parts(2))
