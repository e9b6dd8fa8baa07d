title:
  en: The k nearest rows
  es: Las k filas más cercanas
  pt: As k linhas mais próximas
prompt:
  en: |
    The **neighbours** of a query point `q` are the `k` rows of `X` at the least distance from it. We name them by
    their row indices, counted from 0, and list them **nearest first**.

    Of two rows at the same distance, the one with the lower index comes first; `np.argsort` promises that only with
    `kind="stable"`. A row equal to `q` is a neighbour like any other, and `k` runs from 1 to the number of rows.
    These rules hold for the rest of the assignment.
  es: |
    Los **vecinos** de un punto de consulta `q` son las `k` filas de `X` que están a menor distancia de él. Los
    nombramos por su índice de fila, contado desde 0, y los ordenamos **del más cercano al más lejano**.

    De dos filas a la misma distancia, va primero la de menor índice; `np.argsort` solo lo garantiza con
    `kind="stable"`. Una fila igual a `q` es un vecino como cualquier otro, y `k` va de 1 al número de filas.
    Estas reglas valen para el resto de la tarea.
  pt: |
    Os **vizinhos** de um ponto de consulta `q` são as `k` linhas de `X` que ficam à menor distância dele. Nós os
    identificamos pelo índice da linha, contado a partir de 0, e os listamos **do mais próximo ao mais distante**.

    De duas linhas à mesma distância, vem primeiro a de menor índice; `np.argsort` só garante isso com
    `kind="stable"`. Uma linha igual a `q` é um vizinho como outro qualquer, e `k` vai de 1 ao número de linhas.
    Essas regras valem para o resto da tarefa.
reference: [neighbours, mistakes.neighbours, generators.neighbours]
variants: {with: draw_search, count: 20}
parts:
  - name: hand_nearest
    kind: array
    prompt:
      en: |
        The rows are {{ SEARCH_ROWS }} and the query is {{ SEARCH_QUERY }}. Find the indices of the 3 nearest rows by
        hand. You need no square roots, since the squared distances come in the same order.
      es: |
        Las filas son {{ SEARCH_ROWS }} y la consulta es {{ SEARCH_QUERY }}. Halla a mano los índices de las 3 filas
        más cercanas. No necesitas raíces, pues las distancias al cuadrado quedan en el mismo orden.
      pt: |
        As linhas são {{ SEARCH_ROWS }} e a consulta é {{ SEARCH_QUERY }}. Encontre à mão os índices das 3 linhas mais
        próximas. Você não precisa de raízes, pois as distâncias ao quadrado ficam na mesma ordem.
    answer: nearest(np.array(SEARCH_ROWS), np.array(SEARCH_QUERY), 3)
    mistakes:
      - id: from-one
        answer: nearest(np.array(SEARCH_ROWS), np.array(SEARCH_QUERY), 3) + 1
        say:
          en: Check how you number the rows. The first one has the index 0.
          es: Revisa cómo numeras las filas. La primera tiene el índice 0.
          pt: Confira como você numera as linhas. A primeira tem o índice 0.
      - id: table-order
        answer: nearest_in_table_order(np.array(SEARCH_ROWS), np.array(SEARCH_QUERY), 3)
        say: &table-order
          en: You list the rows in the order of the table. Order them by distance, nearest first.
          es: Das las filas en el orden de la tabla. Ordénalas por distancia, empezando por la más cercana.
          pt: Você lista as linhas na ordem da tabela. Ordene-as pela distância, começando pela mais próxima.
  - name: nearest
    kind: function
    points: 2
    builds_on: [distance, distances]
    keep_arguments: true
    prompt:
      en: Write `nearest(X, q, k)`. It returns the `k` indices, as a list or an array.
      es: Escribe `nearest(X, q, k)`. Devuelve los `k` índices, en una lista o un array.
      pt: Escreva `nearest(X, q, k)`. Ela retorna os `k` índices, em uma lista ou um array.
    forbid: [sklearn, scipy]
    examples:
      - nearest(np.array([[9, 9], [2, 3], [1, 1], [5, 0]]), np.array([1, 1]), 2)
      - nearest(np.array([[7], [2], [4]]), np.array([3]), 3)
    hidden:
      - nearest(np.array([[3, 0], [2, 2], [0, 4]]), np.array([0, 0]), 1)
      - nearest(np.array([[0.5, 0.1, 0.9], [0.4, 0.3, 0.1], [0.1, 0.2, 0.3]]), np.array([0.5, 0.2, 0.2]), 3)
      - nearest((np.arange(60) * 7 % 5).reshape(-1, 1), np.array([2]), 30)
    generate: {with: neighbour_search, count: 12}
    mistakes:
      - id: nearest-dropped
        like: nearest_but_the_first
        say:
          en: You skip the nearest row. That suits a query taken from the table, but `q` is a new point, so start at position 0.
          es: Te saltas la fila más cercana. Eso sirve si la consulta sale de la tabla, pero `q` es un punto nuevo, así que empieza en la posición 0.
          pt: Você pula a linha mais próxima. Isso serve quando a consulta vem da tabela, mas `q` é um ponto novo, então comece na posição 0.
      - id: farthest
        like: farthest
        say:
          en: You return the farthest rows. Sort the distances from small to large.
          es: Devuelves las filas más lejanas. Ordena las distancias de menor a mayor.
          pt: Você retorna as linhas mais distantes. Ordene as distâncias da menor para a maior.
      - id: distances-returned
        like: nearest_distances
        say:
          en: You return the distances themselves. The labels are found by row, so return the indices, as `np.argsort` does.
          es: Devuelves las propias distancias. Las etiquetas se buscan por fila, así que devuelve los índices, como hace `np.argsort`.
          pt: Você retorna as próprias distâncias. Os rótulos são buscados pela linha, então retorne os índices, como faz `np.argsort`.
      - id: row-repeated
        like: nearest_by_looking_up
        say:
          en: Looking a distance up with `.index` finds the same row twice when two rows are equally far. Sort the indices by their distance instead.
          es: Buscar una distancia con `.index` da dos veces la misma fila cuando dos filas empatan. Ordena mejor los índices según su distancia.
          pt: Procurar uma distância com `.index` acha a mesma linha duas vezes quando duas linhas empatam. Em vez disso, ordene os índices pela distância.
      - {id: table-order, like: nearest_in_table_order, say: *table-order}
