title:
  en: Other bases, and the Gini impurity
  es: Otras bases y la impureza de Gini
  pt: Outras bases e a impureza de Gini
prompt:
  en: |
    The logarithm's base is only a unit: base 2 gives bits, and base $e$ gives **nats**. To change it, use
    $\log_b x = \log_2 x / \log_2 b$. The **Gini impurity** is another measure, not another unit. It is the chance that
    two items drawn with replacement are of different classes:

    $$G = 1 - \sum_i p_i^2$$

    Here `counts` is a list with the number of items in each class. Some may be 0, but not all.
  es: |
    La base del logaritmo es solo una unidad: la base 2 da bits, y la base $e$ da **nats**. Para cambiarla, usa
    $\log_b x = \log_2 x / \log_2 b$. La **impureza de Gini** es otra medida, no otra unidad. Es la probabilidad de que
    dos elementos sacados con reemplazo sean de clases distintas:

    $$G = 1 - \sum_i p_i^2$$

    Aquí `counts` es una lista con el número de elementos de cada clase. Algunos pueden ser 0, pero no todos.
  pt: |
    A base do logaritmo é só uma unidade: a base 2 dá bits, e a base $e$ dá **nats**. Para mudá-la, use
    $\log_b x = \log_2 x / \log_2 b$. A **impureza de Gini** é outra medida, não outra unidade. Ela é a probabilidade de
    dois itens sorteados com reposição serem de classes diferentes:

    $$G = 1 - \sum_i p_i^2$$

    Aqui `counts` é uma lista com o número de itens de cada classe. Alguns podem ser 0, mas não todos.
reference: [decision_trees, mistakes.decision_trees, generators.decision_trees]
parts:
  - name: in_other_units
    kind: array
    prompt:
      en: Two classes have the counts 9 and 5. Give their entropy in nats and then in base 10, each to three decimals.
      es: Dos clases tienen los recuentos 9 y 5. Da su entropía en nats y después en base 10, cada una con tres decimales.
      pt: Duas classes têm as contagens 9 e 5. Dê a entropia em nats e depois na base 10, cada uma com três casas decimais.
    answer: "[entropy_in_base([9, 5], np.e), entropy_in_base([9, 5], 10)]"
    tolerance: {abs: 0.002}
    mistakes:
      - id: backwards
        answer: "[base_changed_backwards([9, 5], np.e), base_changed_backwards([9, 5], 10)]"
        say: &backwards
          en: You converted the wrong way. A larger base is a larger unit, so divide the bits by $\log_2 b$.
          es: Convertiste al revés. Una base mayor es una unidad mayor, así que divide los bits entre $\log_2 b$.
          pt: Você converteu ao contrário. Uma base maior é uma unidade maior, então divida os bits por $\log_2 b$.
  - name: base_changes
    kind: choice
    several: true
    prompt:
      en: You switch from bits to nats. Which of these change?
      es: Pasas de bits a nats. ¿Qué cambia?
      pt: Você troca bits por nats. O que muda?
    options:
      - {id: mixed, label: {en: The entropy of a mixed set, es: La entropía de un conjunto mezclado, pt: A entropia de um conjunto misturado}}
      - {id: pure, label: {en: The entropy of a set with one class, es: La entropía de un conjunto con una sola clase, pt: A entropia de um conjunto com uma só classe}}
      - {id: order, label: {en: Which of two sets has more entropy, es: Cuál de dos conjuntos tiene más entropía, pt: Qual de dois conjuntos tem mais entropia}}
      - {id: difference, label: {en: The difference between two unequal entropies, es: La diferencia entre dos entropías distintas, pt: A diferença entre duas entropias distintas}}
    answer: [mixed, difference]
    mistakes:
      - id: shifted
        answer: [mixed]
        say:
          en: A change of base multiplies every entropy by one factor. Try that on each option, with numbers.
          es: Un cambio de base multiplica todas las entropías por un mismo factor. Pruébalo con números en cada opción.
          pt: Uma mudança de base multiplica todas as entropias pelo mesmo fator. Teste isso com números em cada opção.
  - name: entropy_in_base
    kind: function
    points: 2
    prompt:
      en: Write `entropy_in_base(counts, base)`, for any base greater than 1.
      es: Escribe `entropy_in_base(counts, base)`, para cualquier base mayor que 1.
      pt: Escreva `entropy_in_base(counts, base)`, para qualquer base maior que 1.
    forbid: [scipy, sklearn]
    examples:
      - entropy_in_base([5, 5, 5], 3)
      - entropy_in_base([1, 0, 1], 4)
    hidden:
      - entropy_in_base([6], 10)
      - entropy_in_base([3, 8, 1], np.e)
      - entropy_in_base([0, 2, 7, 0], 1.5)
    generate: {with: counts_and_base, count: 10}
    mistakes:
      - {id: backwards, like: base_changed_backwards, say: *backwards}
      - id: mixed-logarithms
        like: base_changed_with_natural_log
        say:
          en: You divide bits by the natural logarithm of the base. Use the same logarithm above and below.
          es: Divides bits entre el logaritmo natural de la base. Usa el mismo logaritmo arriba y abajo.
          pt: Você divide bits pelo logaritmo natural da base. Use o mesmo logaritmo em cima e embaixo.
      - id: log-of-zero
        like: entropy_with_log_of_zero
        say:
          en: A count of 0 turns your sum into NaN. Leave the empty classes out before you take logarithms.
          es: Un recuento de 0 convierte tu suma en NaN. Descarta las clases vacías antes de tomar logaritmos.
          pt: Uma contagem 0 transforma a sua soma em NaN. Descarte as classes vazias antes de tirar logaritmos.
  - name: gini
    kind: function
    prompt:
      en: Write `gini(counts)`.
      es: Escribe `gini(counts)`.
      pt: Escreva `gini(counts)`.
    forbid: [scipy, sklearn]
    examples:
      - gini([9, 5])
      - gini([2, 1, 1])
    hidden:
      - gini([4])
      - gini([0, 3, 0, 1])
    generate: {with: some_counts, count: 8}
    mistakes:
      - id: purity
        like: purity
        say:
          en: That is the chance that the two items are of the same class. Subtract it from 1.
          es: Esa es la probabilidad de que los dos elementos sean de la misma clase. Réstala de 1.
          pt: Essa é a probabilidade de os dois itens serem da mesma classe. Subtraia-a de 1.
      - id: two-classes
        like: gini_of_two_classes
        say:
          en: The shortcut $2p(1 - p)$ holds only for two classes. Sum the squared share of every class.
          es: El atajo $2p(1 - p)$ solo vale para dos clases. Suma el cuadrado de la proporción de cada clase.
          pt: O atalho $2p(1 - p)$ só vale para duas classes. Some o quadrado da proporção de cada classe.
