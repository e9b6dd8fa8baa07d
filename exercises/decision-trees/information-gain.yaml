title:
  en: Information gain
  es: Ganancia de información
  pt: Ganho de informação
prompt:
  en: |
    Asking for an attribute $A$ splits a set $S$ into subsets $S_v$, one for each value $v$. The **information gain**
    is the entropy of the labels before the question, less what is left on average after it:

    $$\text{Gain}(S, A) = H(S) - \sum_v \frac{|S_v|}{|S|} H(S_v)$$

    Every $H$ is an entropy of the **labels**, in bits. For the parts by hand, an attribute has two values, and their
    subsets have the counts `[yes, no]` in {{ SPLIT_COUNTS }}. Keep four decimals along the way.
  es: |
    Preguntar por un atributo $A$ divide un conjunto $S$ en subconjuntos $S_v$, uno por cada valor $v$. La **ganancia de
    información** es la entropía de las etiquetas antes de la pregunta, menos la que queda en promedio después:

    $$\text{Gain}(S, A) = H(S) - \sum_v \frac{|S_v|}{|S|} H(S_v)$$

    Cada $H$ es una entropía de las **etiquetas**, en bits. En las partes a mano, un atributo tiene dos valores, y sus
    subconjuntos tienen los recuentos `[sí, no]` de {{ SPLIT_COUNTS }}. Conserva cuatro decimales en los pasos intermedios.
  pt: |
    Perguntar por um atributo $A$ divide um conjunto $S$ em subconjuntos $S_v$, um para cada valor $v$. O **ganho de
    informação** é a entropia dos rótulos antes da pergunta, menos a que resta em média depois dela:

    $$\text{Gain}(S, A) = H(S) - \sum_v \frac{|S_v|}{|S|} H(S_v)$$

    Cada $H$ é uma entropia dos **rótulos**, em bits. Nas partes à mão, um atributo tem dois valores, e os subconjuntos
    têm as contagens `[sim, não]` de {{ SPLIT_COUNTS }}. Mantenha quatro casas decimais nos passos intermediários.
reference: [decision_trees, mistakes.decision_trees, generators.decision_trees]
variants: {with: draw_split, count: 20}
parts:
  - name: hand_entropies
    kind: array
    prompt:
      en: Give the entropies of the whole set, the first subset and the second subset, in that order, to three decimals.
      es: Da las entropías del conjunto entero, del primer subconjunto y del segundo, en ese orden, con tres decimales.
      pt: Dê as entropias do conjunto inteiro, do primeiro subconjunto e do segundo, nessa ordem, com três casas decimais.
    answer: "[entropy(counts) for counts in [np.sum(SPLIT_COUNTS, axis=0), *SPLIT_COUNTS]]"
    tolerance: {abs: 0.002}
  - name: hand_gain
    kind: number
    builds_on: [hand_entropies]
    prompt:
      en: Give the attribute's gain, to three decimals.
      es: Da la ganancia del atributo, con tres decimales.
      pt: Dê o ganho do atributo, com três casas decimais.
    answer: hand_entropies[0] - np.average(hand_entropies[1:], weights=np.sum(SPLIT_COUNTS, axis=1))
    tolerance: {abs: 0.003}
    mistakes:
      - id: unweighted-mean
        answer: gain_of_unweighted_mean(*spelled_out(SPLIT_COUNTS))
        say: &unweighted-mean
          en: You gave every subset the same weight. Weight each by its share of the rows.
          es: Diste el mismo peso a todos los subconjuntos. Pondera cada uno por su proporción de filas.
          pt: Você deu o mesmo peso a todos os subconjuntos. Pondere cada um pela sua proporção de linhas.
      - id: remainder
        answer: remaining_entropy(*spelled_out(SPLIT_COUNTS))
        say: &remainder
          en: That is the entropy left after the question. Subtract it from the entropy before.
          es: Esa es la entropía que queda tras la pregunta. Réstala de la entropía de antes.
          pt: Essa é a entropia que resta depois da pergunta. Subtraia-a da entropia de antes.
  - name: information_gain
    kind: function
    points: 3
    builds_on: [label_entropy]
    prompt:
      en: Write `information_gain(values, labels)`. The two lists of strings are equally long, and hold each row's value of the attribute and its label.
      es: Escribe `information_gain(values, labels)`. Las dos listas de cadenas tienen la misma longitud y contienen, para cada fila, su valor del atributo y su etiqueta.
      pt: Escreva `information_gain(values, labels)`. As duas listas de strings têm o mesmo tamanho e contêm, para cada linha, o valor do atributo e o rótulo.
    forbid: [scipy, sklearn]
    examples:
      - information_gain(["sun", "sun", "rain", "rain"], ["yes", "yes", "no", "no"])
      - information_gain(["sun", "rain", "rain", "rain"], ["yes", "yes", "no", "no"])
    hidden:
      - information_gain(list("aaa"), list("YNN"))
      - information_gain(list("abab"), list("YYYY"))
      - information_gain(list("abcde"), list("YNMYY"))
      - information_gain(["a"], ["Y"])
    generate: {with: values_and_labels, count: 10}
    checks: information_gain_checks.py
    mistakes:
      - {id: unweighted-mean, like: gain_of_unweighted_mean, say: *unweighted-mean}
      - id: unweighted-sum
        like: gain_of_unweighted_sum
        say:
          en: You subtract each subset's whole entropy. Multiply it first by the subset's share of the rows.
          es: Restas la entropía entera de cada subconjunto. Multiplícala antes por la proporción de filas del subconjunto.
          pt: Você subtrai a entropia inteira de cada subconjunto. Multiplique-a antes pela proporção de linhas do subconjunto.
      - id: own-entropy
        like: gain_less_own_entropy
        say:
          en: You subtract the entropy of the attribute's own values. Use the values only to form the subsets, and measure the labels within each.
          es: Restas la entropía de los propios valores del atributo. Usa los valores solo para formar los subconjuntos, y mide las etiquetas dentro de cada uno.
          pt: Você subtrai a entropia dos próprios valores do atributo. Use os valores só para formar os subconjuntos e meça os rótulos dentro de cada um.
      - {id: remainder, like: remaining_entropy, say: *remainder}
