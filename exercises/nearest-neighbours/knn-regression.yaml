title:
  en: Predicting a number from the neighbours
  es: Predecir un número con los vecinos
  pt: Prever um número com os vizinhos
prompt:
  en: |
    When the target $y$ is a number, the neighbours do not vote. The prediction is the **mean** of their targets, or
    their **weighted mean** $\sum_i w_i y_i$ with the inverse-distance weights of the previous exercise, including the
    rule for distance 0. In the functions, `y` is a 1-D array with a number per row of `X`.

    Five flats (synthetic data) have the areas {{ FLAT_AREAS }}, in m², and the rents {{ FLAT_RENTS }}. A new flat
    has {{ NEW_AREA }} m². Use $k = 3$.
  es: |
    Cuando el objetivo $y$ es un número, los vecinos no votan. La predicción es la **media** de sus objetivos, o su
    **media ponderada** $\sum_i w_i y_i$ con los pesos por distancia inversa del ejercicio anterior, incluida la
    regla de la distancia 0. En las funciones, `y` es un array 1-D con un número por fila de `X`.

    Cinco viviendas (datos sintéticos) tienen las superficies {{ FLAT_AREAS }}, en m², y los alquileres
    {{ FLAT_RENTS }}. Una vivienda nueva tiene {{ NEW_AREA }} m². Usa $k = 3$.
  pt: |
    Quando o alvo $y$ é um número, os vizinhos não votam. A previsão é a **média** dos alvos deles, ou a **média
    ponderada** $\sum_i w_i y_i$ com os pesos pelo inverso da distância do exercício anterior, incluindo a regra da
    distância 0. Nas funções, `y` é um array 1-D com um número por linha de `X`.

    Cinco apartamentos (dados sintéticos) têm as áreas {{ FLAT_AREAS }}, em m², e os aluguéis {{ FLAT_RENTS }}. Um
    novo apartamento tem {{ NEW_AREA }} m². Use $k = 3$.
reference: [neighbours, mistakes.neighbours, generators.neighbours]
variants: {with: draw_flats, count: 20}
parts:
  - name: mean_rent
    kind: number
    prompt:
      en: Predict its rent by hand with the mean.
      es: Predice a mano su alquiler con la media.
      pt: Preveja à mão o aluguel dele com a média.
    answer: knn_mean(np.c_[FLAT_AREAS], np.array(FLAT_RENTS), np.array([NEW_AREA]), 3)
    decimals: 1
  - name: weighted_rent
    kind: number
    prompt:
      en: Now use the weighted mean, to one decimal. Keep at least four decimals in the inverses and the weights.
      es: Ahora usa la media ponderada, con un decimal. Conserva al menos cuatro decimales en los inversos y en los pesos.
      pt: Agora use a média ponderada, com uma casa decimal. Mantenha pelo menos quatro casas nos inversos e nos pesos.
    answer: knn_weighted_mean(np.c_[FLAT_AREAS], np.array(FLAT_RENTS), np.array([NEW_AREA]), 3)
    tolerance: {abs: 0.2}  # weights rounded to four decimals move a rent this far
    mistakes:
      - id: not-normalised
        answer: weighted_sum(np.c_[FLAT_AREAS], np.array(FLAT_RENTS), np.array([NEW_AREA]), 3)
        say: &not-normalised
          en: Your weights do not add up to 1, so this is not a mean. Divide by the sum of the inverse distances.
          es: Tus pesos no suman 1, así que esto no es una media. Divide entre la suma de los inversos de las distancias.
          pt: Seus pesos não somam 1, então isso não é uma média. Divida pela soma dos inversos das distâncias.
  - name: huge_flat
    kind: choice
    prompt:
      en: The rents rise with the area. What does the weighted mean predict for a flat of 500 m²?
      es: Los alquileres suben con la superficie. ¿Qué predice la media ponderada para una vivienda de 500 m²?
      pt: Os aluguéis sobem com a área. O que a média ponderada prevê para um apartamento de 500 m²?
    options:
      - {id: above, label: {en: More than any known rent, es: Más que cualquier alquiler conocido, pt: Mais do que qualquer aluguel conhecido}}
      - {id: highest, label: {en: Exactly the highest known rent, es: Justo el mayor alquiler conocido, pt: Exatamente o maior aluguel conhecido}}
      - {id: within, label: {en: A rent strictly between the known extremes, es: Un alquiler estrictamente entre los extremos conocidos, pt: Um aluguel estritamente entre os extremos conhecidos}}
      - {id: zero, label: {en: Almost zero, es: Casi cero, pt: Quase zero}}
    answer: within
    mistakes:
      - id: extrapolates
        answer: above
        say:
          en: A fitted line would follow the trend, but this method fits none. Write down the three weights and rents that it uses.
          es: Una recta ajustada seguiría la tendencia, pero este método no ajusta ninguna. Anota los tres pesos y alquileres que usa.
          pt: Uma reta ajustada seguiria a tendência, mas este método não ajusta nenhuma. Anote os três pesos e aluguéis que ele usa.
  - name: knn_mean
    kind: function
    builds_on: [distance, nearest]
    prompt:
      en: Write `knn_mean(X, y, q, k)`, which predicts with the mean.
      es: Escribe `knn_mean(X, y, q, k)`, que predice con la media.
      pt: Escreva `knn_mean(X, y, q, k)`, que prevê com a média.
    forbid: [sklearn, scipy]
    examples:
      - knn_mean(np.array([[1], [2], [6]]), np.array([10, 15, 40]), np.array([0]), 2)
    hidden:
      - knn_mean(np.array([[1, 2], [0, 0], [4, 1]]), np.array([0.5, -2.25, 9.0]), np.array([0, 0]), 3)
      - knn_mean(np.array([[5], [1], [3]]), np.array([7, 2, 4]), np.array([4]), 1)
    generate: {with: regression, count: 8}
    mistakes:
      - id: all-rows
        like: mean_of_all_rows
        say:
          en: You average the targets of all the rows. Take only those of the `k` neighbours.
          es: Promedias los objetivos de todas las filas. Toma solo los de los `k` vecinos.
          pt: Você tira a média dos alvos de todas as linhas. Use só os dos `k` vizinhos.
      - id: mean-distance
        like: mean_of_distances
        say:
          en: You average the neighbours' distances. Use their indices to fetch their targets from `y`.
          es: Promedias las distancias de los vecinos. Usa sus índices para tomar sus objetivos de `y`.
          pt: Você tira a média das distâncias dos vizinhos. Use os índices deles para buscar os alvos em `y`.
  - name: knn_weighted_mean
    kind: function
    points: 2
    builds_on: [distance, nearest, inverse_weights]
    prompt:
      en: Write `knn_weighted_mean(X, y, q, k)`, which predicts with the weighted mean.
      es: Escribe `knn_weighted_mean(X, y, q, k)`, que predice con la media ponderada.
      pt: Escreva `knn_weighted_mean(X, y, q, k)`, que prevê com a média ponderada.
    forbid: [sklearn, scipy]
    examples:
      - knn_weighted_mean(np.array([[1], [4], [6]]), np.array([10, 15, 40]), np.array([0]), 2)
    hidden:
      - knn_weighted_mean(np.array([[1, 2], [3, 3], [4, 1]]), np.array([5, 8, 2]), np.array([3, 3]), 2)
      - knn_weighted_mean(np.array([[2], [5], [2]]), np.array([1, 9, 4]), np.array([2]), 3)
      - knn_weighted_mean(np.array([[0.5, 1], [0, 0.25], [2, 2]]), np.array([1.5, -3, 7]), np.array([0, 0]), 3)
    generate: {with: regression, count: 10}
    mistakes:
      - id: no-root
        like: weighted_mean_without_root
        say:
          en: Your weights come from squared distances. Take the square root before you invert them.
          es: Tus pesos salen de las distancias al cuadrado. Saca la raíz antes de invertirlas.
          pt: Seus pesos vêm das distâncias ao quadrado. Tire a raiz antes de invertê-las.
      - {id: not-normalised, like: weighted_sum, say: *not-normalised}
      - id: divided-twice
        like: weighted_mean_over_k
        say:
          en: The weights already add up to 1, and you divide by `k` as well. Sum the products instead of averaging them.
          es: Los pesos ya suman 1, y además divides entre `k`. Suma los productos en vez de promediarlos.
          pt: Os pesos já somam 1, e você ainda divide por `k`. Some os produtos em vez de tirar a média.
