title:
  en: Score the outputs, then decide
  es: Puntúa las salidas y luego decide
  pt: Avalie as saídas e depois decida
prompt:
  en: |
    An output $o$ lies between 0 and 1, and its target $y$ is 0 or 1. For training we use **half** the mean squared error,
    because the ½ cancels the 2 that differentiating brings:

    $$L = \frac{1}{2n} \sum_i (o_i - y_i)^2$$

    To name a class we use a threshold: 1 if $o \ge 0.5$, and 0 otherwise. Suppose that a network outputs {{ OUTPUTS }}
    where the targets are {{ TARGETS }}.
  es: |
    Una salida $o$ está entre 0 y 1, y su objetivo $y$ es 0 o 1. Para entrenar usamos **la mitad** del error cuadrático medio,
    porque el ½ cancela el 2 que aparece al derivar:

    $$L = \frac{1}{2n} \sum_i (o_i - y_i)^2$$

    Para elegir una clase usamos un umbral: 1 si $o \ge 0.5$, y 0 en caso contrario. Supón que una red da las salidas {{ OUTPUTS }}
    y que los objetivos son {{ TARGETS }}.
  pt: |
    Uma saída $o$ fica entre 0 e 1, e seu alvo $y$ é 0 ou 1. Para treinar usamos **metade** do erro quadrático médio, porque o
    ½ cancela o 2 que aparece ao derivar:

    $$L = \frac{1}{2n} \sum_i (o_i - y_i)^2$$

    Para escolher uma classe usamos um limiar: 1 se $o \ge 0.5$, e 0 caso contrário. Suponha que uma rede dê as saídas {{ OUTPUTS }}
    e que os alvos sejam {{ TARGETS }}.
reference: [perceptrons, mistakes.perceptrons, generators.perceptrons]
variants: {with: draw_outputs, count: 20}
given: |
  import numpy as np

  OUTPUTS, TARGETS = np.array(OUTPUTS), np.array(TARGETS)
  GATE_X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
  XOR_Y = np.array([0, 1, 1, 0])
  START_W = np.array([[1.5, -1.0], [-2.0, 1.0], [-0.5, -1.0]])
  START_V = np.array([1.0, 2.0, -0.5])
parts:
  - name: hand_loss
    kind: number
    prompt:
      en: By hand, give the loss.
      es: A mano, calcula la pérdida.
      pt: À mão, calcule a perda.
    answer: np.mean((OUTPUTS - TARGETS) ** 2) / 2
    decimals: 4
    mistakes:
      - id: not-halved
        answer: np.mean((OUTPUTS - TARGETS) ** 2)
        say:
          en: That is the mean squared error. The loss of this network is half of it.
          es: Ese es el error cuadrático medio. La pérdida de esta red es la mitad.
          pt: Esse é o erro quadrático médio. A perda desta rede é a metade dele.
      - id: sum-for-mean
        answer: np.sum((OUTPUTS - TARGETS) ** 2) / 2
        say:
          en: You halved the sum of the squares. Divide by the number of rows too.
          es: Dividiste entre 2 la suma de los cuadrados. Divide también entre el número de filas.
          pt: Você dividiu por 2 a soma dos quadrados. Divida também pelo número de linhas.
  - name: network_loss
    kind: function
    prompt:
      en: Write `network_loss(X, y, W, v)`, where `y` is a numpy vector with one target per row. Use the raw outputs, with no threshold.
      es: Escribe `network_loss(X, y, W, v)`, donde `y` es un vector de numpy con un objetivo por fila. Usa las salidas tal cual, sin umbral.
      pt: Escreva `network_loss(X, y, W, v)`, em que `y` é um vetor do numpy com um alvo por linha. Use as saídas como estão, sem limiar.
    builds_on: [forward]
    examples:
      - network_loss(GATE_X, XOR_Y, START_W, START_V)
    hidden:
      - network_loss(np.array([[0.5, -1.5]]), np.array([0]), START_W, START_V)
    generate: {with: random_batch, count: 8}
    mistakes:
      - id: not-halved
        like: loss_not_halved
        say:
          en: You return the mean squared error. Divide it by 2.
          es: Devuelves el error cuadrático medio. Divídelo entre 2.
          pt: Você retorna o erro quadrático médio. Divida-o por 2.
      - id: sum-for-mean
        like: loss_summed
        say:
          en: You add up over the rows. Divide by their number too.
          es: Sumas sobre las filas. Divide también entre cuántas son.
          pt: Você soma sobre as linhas. Divida também pelo número delas.
  - name: classify
    kind: function
    prompt:
      en: Write `classify(X, W, v)`, which returns the class of each row, 0 or 1.
      es: Escribe `classify(X, W, v)`, que devuelve la clase de cada fila, 0 o 1.
      pt: Escreva `classify(X, W, v)`, que retorna a classe de cada linha, 0 ou 1.
    builds_on: [forward]
    examples:
      - classify(GATE_X, START_W, np.array([1.0, 2.0, -1.0]))
    hidden:
      - classify(GATE_X, START_W, np.zeros(3))
      - classify(GATE_X, START_W, np.array([0.01, 0.02, -0.01]))
      - classify(GATE_X, START_W, np.array([0, 0, -0.001]))
    generate: {with: random_decided_network, count: 10}
    mistakes:
      - id: tie-to-zero
        like: classify_by_rounding
        say:
          en: An output of exactly 0.5 must give 1, but `>` and `round` both give 0 there. Compare with `>=`.
          es: Una salida de exactamente 0.5 debe dar 1, pero ahí tanto `>` como `round` dan 0. Compara con `>=`.
          pt: Uma saída de exatamente 0.5 deve dar 1, mas aí tanto `>` quanto `round` dão 0. Compare com `>=`.
      - id: threshold-zero
        like: classify_at_zero
        say:
          en: Every row gets class 1. A sigmoid's output is always above 0, so compare it with 0.5.
          es: Todas las filas reciben la clase 1. La salida de una sigmoide siempre es mayor que 0, así que compárala con 0.5.
          pt: Todas as linhas recebem a classe 1. A saída de uma sigmoide é sempre maior que 0, então compare-a com 0.5.
