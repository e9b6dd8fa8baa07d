title:
  en: Nearer neighbours count for more
  es: Los vecinos más cercanos cuentan más
  pt: Vizinhos mais próximos contam mais
prompt:
  en: |
    In an **inverse-distance vote**, a neighbour at the distance $d_i$ (the distance itself, not its square) has the weight

    $$w_i = \frac{1 / d_i}{\sum_j 1 / d_j}$$

    so the `k` weights add up to 1. The class with the greatest total weight wins. There is no $1/0$: if some
    neighbours are at distance 0, they share the whole weight equally and the others get 0.
  es: |
    En una **votación por distancia inversa**, un vecino a distancia $d_i$ (la distancia misma, no su cuadrado) tiene el peso

    $$w_i = \frac{1 / d_i}{\sum_j 1 / d_j}$$

    de modo que los `k` pesos suman 1. Gana la clase con mayor peso total. No existe $1/0$: si hay vecinos a
    distancia 0, se reparten todo el peso a partes iguales y los demás reciben 0.
  pt: |
    Em uma **votação pelo inverso da distância**, um vizinho à distância $d_i$ (a própria distância, não o quadrado) tem o peso

    $$w_i = \frac{1 / d_i}{\sum_j 1 / d_j}$$

    de modo que os `k` pesos somam 1. Vence a classe com o maior peso total. Não existe $1/0$: se houver vizinhos à
    distância 0, eles dividem todo o peso igualmente e os outros ficam com 0.
reference: [neighbours, mistakes.neighbours, generators.neighbours]
variants: {with: draw_ballot, count: 20}
parts:
  - name: hand_weights
    kind: array
    prompt:
      en: An ant and two bees lie at the distances {{ BALLOT_DISTANCES }}, in that order. Work out their three weights, to three decimals.
      es: Una hormiga y dos abejas están a las distancias {{ BALLOT_DISTANCES }}, en ese orden. Calcula sus tres pesos, con tres decimales.
      pt: Uma formiga e duas abelhas estão às distâncias {{ BALLOT_DISTANCES }}, nessa ordem. Calcule os três pesos, com três casas decimais.
    answer: inverse_weights(np.array(BALLOT_DISTANCES))
    tolerance: {abs: 0.003}  # the inverses may have been rounded too
    mistakes:
      - id: not-normalised
        answer: raw_weights(np.array(BALLOT_DISTANCES))
        say: &not-normalised
          en: You stopped at the inverses of the distances. Divide them by their sum, so that they add up to 1.
          es: Te quedaste en los inversos de las distancias. Divídelos entre su suma para que sumen 1.
          pt: Você parou nos inversos das distâncias. Divida-os pela soma deles para que somem 1.
      - id: not-inverted
        answer: weights_growing_with_distance(np.array(BALLOT_DISTANCES))
        say: &not-inverted
          en: Your weights grow with the distance. Take the inverse of each distance first.
          es: Tus pesos crecen con la distancia. Toma primero el inverso de cada distancia.
          pt: Seus pesos crescem com a distância. Tome primeiro o inverso de cada distância.
  - name: hand_winner
    kind: choice
    builds_on: [hand_weights]
    prompt:
      en: With those weights, which class wins, `ant` or `bee`?
      es: Con esos pesos, ¿qué clase gana, `ant` (hormiga) o `bee` (abeja)?
      pt: Com esses pesos, qual classe vence, `ant` (formiga) ou `bee` (abelha)?
    options: [ant, bee]
    answer: ("ant" if hand_weights[0] > sum(hand_weights[1:]) else "bee")
  - name: inverse_weights
    kind: function
    points: 2
    prompt:
      en: Write `inverse_weights(d)`. It gets a 1-D array of distances, in any order, and returns their weights in that order.
      es: Escribe `inverse_weights(d)`. Recibe un array 1-D de distancias, en cualquier orden, y devuelve sus pesos en ese orden.
      pt: Escreva `inverse_weights(d)`. Ela recebe um array 1-D de distâncias, em qualquer ordem, e retorna os pesos nessa ordem.
    forbid: [sklearn, scipy]
    examples:
      - inverse_weights(np.array([1.0, 4.0]))
      - inverse_weights(np.array([0.0, 2.0, 5.0]))
    hidden:
      - inverse_weights(np.array([3.0]))
      - inverse_weights(np.array([6, 2, 3]))
      - inverse_weights(np.array([0, 4, 0]))
      - inverse_weights(np.array([0.0, 0.0, 0.0]))
      - inverse_weights(np.array([0.02, 0.05, 0.9]))
    generate: {with: some_distances, count: 10}
    mistakes:
      - {id: not-normalised, like: raw_weights, say: *not-normalised}
      - {id: not-inverted, like: weights_growing_with_distance, say: *not-inverted}
      - id: distance-zero
        like: weights_dividing_by_zero
        say:
          en: A distance of 0 makes you divide by zero. Look for zeros first, and share the weight among them.
          es: Una distancia de 0 te hace dividir entre cero. Busca primero los ceros y reparte el peso entre ellos.
          pt: Uma distância 0 faz você dividir por zero. Procure primeiro os zeros e reparta o peso entre eles.
      - id: first-zero
        like: weights_all_on_the_first_zero
        say:
          en: You give all the weight to the first neighbour at distance 0. There may be several, and they share it equally.
          es: Das todo el peso al primer vecino a distancia 0. Puede haber varios, y se lo reparten a partes iguales.
          pt: Você dá todo o peso ao primeiro vizinho à distância 0. Pode haver vários, e eles o dividem igualmente.
  - name: weighted_vote
    kind: function
    points: 2
    builds_on: [distance, nearest, inverse_weights]
    prompt:
      en: Write `weighted_vote(X, y, q, k)`, where `y` is the array of labels. It returns the class that wins among the `k` neighbours of `q`. You may assume that no two classes tie.
      es: Escribe `weighted_vote(X, y, q, k)`, donde `y` es el array de etiquetas. Devuelve la clase que gana entre los `k` vecinos de `q`. Puedes suponer que no hay empate entre clases.
      pt: Escreva `weighted_vote(X, y, q, k)`, em que `y` é o array de rótulos. Ela retorna a classe que vence entre os `k` vizinhos de `q`. Você pode supor que não há empate entre classes.
    forbid: [sklearn, scipy]
    examples:
      - weighted_vote(np.array([[1], [5], [6]]), np.array(["ant", "bee", "bee"]), np.array([0]), 3)
      - weighted_vote(np.array([[2], [3], [3]]), np.array(["ant", "bee", "bee"]), np.array([0]), 3)
    hidden:
      - weighted_vote(np.array([[1, 1], [2, 2], [2, 2], [2, 2]]), np.array([0, 1, 2, 2]), np.array([2, 2]), 4)
      - weighted_vote(np.array([[0, 1], [0, 0], [1, 0]]), np.array([1, 0, 1]), np.array([0, 0]), 3)
      - weighted_vote(np.array([[3, 4], [0, 3], [5, 0], [9, 9]]), np.array([2, 1, 2, 1]), np.array([0, 0]), 3)
      - weighted_vote(np.array([[1.3], [1.0], [1.2], [1.4]]), np.array([0, 1, 0, 0]), np.array([0.0]), 2)
      - weighted_vote(np.array([[7], [4], [6], [30]]), np.array([0, 2, 0, 1]), np.array([0]), 4)
    generate: {with: clear_weighted_vote, count: 10}
    mistakes:
      - id: no-root
        like: weighted_vote_without_root
        say:
          en: You weight by the inverse of the squared distance. The root does not change who the neighbours are, but it changes their weights, so take it.
          es: Ponderas por el inverso de la distancia al cuadrado. La raíz no cambia quiénes son los vecinos, pero sí sus pesos, así que sácala.
          pt: Você pondera pelo inverso da distância ao quadrado. A raiz não muda quem são os vizinhos, mas muda os pesos, então tire-a.
      - id: unweighted
        like: unweighted_vote
        say:
          en: Every neighbour still has one vote. Add its weight to its class instead of 1.
          es: Cada vecino sigue teniendo un voto. Suma a su clase su peso en lugar de 1.
          pt: Cada vizinho continua tendo um voto. Some à classe dele o seu peso em vez de 1.
      - id: heaviest-neighbour
        like: heaviest_neighbour
        say:
          en: You return the class of the heaviest neighbour. Add up the weights of each class before you compare.
          es: Devuelves la clase del vecino con más peso. Suma los pesos de cada clase antes de comparar.
          pt: Você retorna a classe do vizinho de maior peso. Some os pesos de cada classe antes de comparar.
