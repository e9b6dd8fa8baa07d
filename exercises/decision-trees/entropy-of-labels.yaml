title:
  en: From labels to entropy
  es: De las etiquetas a la entropía
  pt: Dos rótulos à entropia
prompt:
  en: |
    A **decision tree** asks the questions that leave the classes least mixed, and measures mixing by entropy. If
    class $i$ makes up the share $p_i$ of a set, then, in bits,

    $$H = -\sum_i p_i \log_2 p_i$$

    with one term per class, and $0 \log_2 0 = 0$. A tree does not get counts but labels, of any number of classes.
    Throughout this assignment, labels come as a non-empty list of strings, and functions do not round their results.
  es: |
    Un **árbol de decisión** hace las preguntas que dejan las clases menos mezcladas, y mide la mezcla con la entropía.
    Si la clase $i$ ocupa la proporción $p_i$ de un conjunto, entonces, en bits,

    $$H = -\sum_i p_i \log_2 p_i$$

    con un término por clase, y $0 \log_2 0 = 0$. Un árbol no recibe recuentos, sino etiquetas, de cualquier número de
    clases. En toda esta tarea, las etiquetas llegan en una lista no vacía de cadenas, y las funciones no redondean sus
    resultados.
  pt: |
    Uma **árvore de decisão** faz as perguntas que deixam as classes menos misturadas, e mede a mistura com a entropia.
    Se a classe $i$ ocupa a proporção $p_i$ de um conjunto, então, em bits,

    $$H = -\sum_i p_i \log_2 p_i$$

    com um termo por classe, e $0 \log_2 0 = 0$. Uma árvore não recebe contagens, e sim rótulos, de qualquer número de
    classes. Em toda esta tarefa, os rótulos vêm em uma lista não vazia de strings, e as funções não arredondam os
    resultados.
reference: [decision_trees, mistakes.decision_trees, generators.decision_trees]
variants: {with: draw_basket, count: 20}
parts:
  - name: hand_entropy
    kind: number
    prompt:
      en: Work out the entropy of the labels `{{ BASKET }}` with a calculator, to two decimals.
      es: Obtén con una calculadora la entropía de las etiquetas `{{ BASKET }}`, con dos decimales.
      pt: Obtenha com uma calculadora a entropia dos rótulos `{{ BASKET }}`, com duas casas decimais.
    answer: label_entropy(BASKET)
    tolerance: {abs: 0.01}  # each of the three terms may have been rounded
    mistakes:
      - id: nats
        answer: label_entropy_in_nats(BASKET)
        say: &nats
          en: You used the natural logarithm. Bits need base 2, which is `np.log2`.
          es: Usaste el logaritmo natural. Los bits piden base 2, que es `np.log2`.
          pt: Você usou o logaritmo natural. Bits pedem base 2, que é `np.log2`.
      - id: base-ten
        answer: label_entropy_in_base_ten(BASKET)
        say:
          en: A calculator's log key has base 10. Divide your result by $\log_{10} 2$.
          es: La tecla log de una calculadora usa base 10. Divide tu resultado entre $\log_{10} 2$.
          pt: A tecla log da calculadora usa base 10. Divida o seu resultado por $\log_{10} 2$.
  - name: label_entropy
    kind: function
    points: 2
    prompt:
      en: Write `label_entropy(labels)`, in bits.
      es: Escribe `label_entropy(labels)`, en bits.
      pt: Escreva `label_entropy(labels)`, em bits.
    forbid: [scipy, sklearn]
    examples:
      - label_entropy(["yes", "no", "no", "yes"])
      - label_entropy(["ant", "bee", "ant", "fly"])
    hidden:
      - label_entropy(["yes"])
      - label_entropy(["no", "no", "no"])
      - label_entropy(["a"] * 99 + ["b"])
      - label_entropy(list("abcdefg"))
    generate: {with: some_labels, count: 10}
    mistakes:
      - {id: nats, like: label_entropy_in_nats, say: *nats}
      - id: no-minus
        like: label_entropy_without_minus
        say:
          en: Your entropy is negative, because the logarithm of a share is. Put the minus before the sum.
          es: Tu entropía es negativa, porque el logaritmo de una proporción lo es. Pon el signo menos delante de la suma.
          pt: Sua entropia é negativa, porque o logaritmo de uma proporção também é. Coloque o sinal de menos antes da soma.
      - id: raw-counts
        like: label_entropy_of_raw_counts
        say:
          en: You put counts into the formula. Divide them by the number of labels first, to get shares.
          es: Pones recuentos en la fórmula. Divídelos antes entre el número de etiquetas para obtener proporciones.
          pt: Você coloca contagens na fórmula. Divida-as antes pelo número de rótulos para obter proporções.
      - id: term-per-row
        like: label_entropy_per_row
        say:
          en: You add a term for every label in the list, so a class counts many times. Go through the distinct classes.
          es: Sumas un término por cada etiqueta de la lista, y una clase cuenta muchas veces. Recorre las clases distintas.
          pt: Você soma um termo para cada rótulo da lista, e uma classe conta várias vezes. Percorra as classes distintas.
  - name: greatest_entropy
    kind: number
    prompt:
      en: Try some lists. What is the greatest entropy, in bits, that a set with 32 classes can have?
      es: Prueba con algunas listas. ¿Cuál es la mayor entropía, en bits, que puede tener un conjunto con 32 clases?
      pt: Experimente algumas listas. Qual é a maior entropia, em bits, que um conjunto com 32 classes pode ter?
    answer: np.log2(32)
    mistakes:
      - id: at-most-one
        answer: 1
        say:
          en: One bit is the limit only for two classes. Try 4 equally frequent classes, then 8.
          es: Un bit es el límite solo con dos clases. Prueba con 4 clases igual de frecuentes y luego con 8.
          pt: Um bit é o limite só para duas classes. Experimente 4 classes igualmente frequentes e depois 8.
