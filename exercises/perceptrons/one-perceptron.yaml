title:
  en: What one perceptron cannot do
  es: Lo que un perceptrón no puede hacer
  pt: O que um perceptron não consegue fazer
prompt:
  en: |
    A **perceptron** weighs its inputs and adds them up: $z = w_1 x_1 + w_2 x_2 + w_3 \cdot 1$. It answers 1 if $z \ge 0$,
    and 0 otherwise. The **bias** $w_3$ is the weight of an extra input that is always 1. In this assignment that input
    always comes **last**.

    The points with $z = 0$ form a straight line, with the answer 1 on one side and 0 on the other. `GATE_X` holds the four
    inputs of a logic gate: (0, 0), (0, 1), (1, 0) and (1, 1).
  es: |
    Un **perceptrón** pondera sus entradas y las suma: $z = w_1 x_1 + w_2 x_2 + w_3 \cdot 1$. Responde 1 si $z \ge 0$, y 0 en
    caso contrario. El **sesgo** $w_3$ es el peso de una entrada adicional que siempre vale 1. En esta tarea esa entrada va
    siempre **al final**.

    Los puntos con $z = 0$ forman una recta, con la respuesta 1 a un lado y 0 al otro. `GATE_X` contiene las cuatro entradas
    de una compuerta lógica: (0, 0), (0, 1), (1, 0) y (1, 1).
  pt: |
    Um **perceptron** pondera suas entradas e as soma: $z = w_1 x_1 + w_2 x_2 + w_3 \cdot 1$. Ele responde 1 se $z \ge 0$, e 0
    caso contrário. O **viés** $w_3$ é o peso de uma entrada extra que sempre vale 1. Nesta tarefa essa entrada vem sempre
    **por último**.

    Os pontos com $z = 0$ formam uma reta, com a resposta 1 de um lado e 0 do outro. `GATE_X` contém as quatro entradas de
    uma porta lógica: (0, 0), (0, 1), (1, 0) e (1, 1).
reference: [perceptrons, mistakes.perceptrons, generators.perceptrons, judges.perceptrons, pictures.perceptrons]
given: |
  import numpy as np

  GATE_X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
  XOR_Y = np.array([0, 1, 1, 0])
pictures:
  - draw: draw_gate(ax, GATE_X, XOR_Y)
    alt:
      en: XOR on the corners of a square. (0, 1) and (1, 0) have the label 1; (0, 0) and (1, 1) have the label 0.
      es: XOR en las esquinas de un cuadrado. (0, 1) y (1, 0) tienen la etiqueta 1; (0, 0) y (1, 1), la etiqueta 0.
      pt: XOR nos cantos de um quadrado. (0, 1) e (1, 0) têm o rótulo 1; (0, 0) e (1, 1), o rótulo 0.
parts:
  - name: nand_weights
    kind: array
    prompt:
      en: By hand, find weights $[w_1, w_2, w_3]$ for NAND, which answers 0 on (1, 1) and 1 on the other three inputs. Many answers are right.
      es: A mano, encuentra pesos $[w_1, w_2, w_3]$ para NAND, que responde 0 en (1, 1) y 1 en las otras tres entradas. Hay muchas respuestas correctas.
      pt: À mão, encontre pesos $[w_1, w_2, w_3]$ para NAND, que responde 0 em (1, 1) e 1 nas outras três entradas. Há muitas respostas certas.
    answer: "[-2, -2, 3]"
    accept: is_nand
  - name: perceptron
    kind: function
    points: 2
    prompt:
      en: |
        Write `perceptron(X, w)`, which returns a 0 or a 1 for each row. Throughout this assignment, `X` is a numpy array
        with one or more rows and two columns, **without** the input of 1. Weights are numpy arrays too, and any array may hold integers.
      es: |
        Escribe `perceptron(X, w)`, que devuelve un 0 o un 1 por fila. En toda esta tarea, `X` es un array de numpy con una o
        más filas y dos columnas, **sin** la entrada de 1. Los pesos también son arrays de numpy, y cualquier array puede ser de enteros.
      pt: |
        Escreva `perceptron(X, w)`, que retorna um 0 ou um 1 por linha. Em toda esta tarefa, `X` é um array do numpy com uma ou
        mais linhas e duas colunas, **sem** a entrada de 1. Os pesos também são arrays do numpy, e qualquer array pode ser de inteiros.
    examples:
      - perceptron(GATE_X, np.array([2, -1, -1]))
    hidden:
      - perceptron(GATE_X, np.array([0, 0, 0]))
      - perceptron(np.array([[0.5, -1.5], [0.25, 0.0], [-3.0, 2.0]]), np.array([-1.0, 0.5, 0.125]))
    generate: {with: random_perceptron, count: 12}
    mistakes:
      - id: no-bias
        like: perceptron_without_bias
        say:
          en: You leave out the bias, so your line always passes through the origin. Add the last weight to the sum.
          es: Omites el sesgo, así que tu recta siempre pasa por el origen. Añade el último peso a la suma.
          pt: Você deixa o viés de fora, então sua reta sempre passa pela origem. Some o último peso.
      - id: bias-first
        like: perceptron_with_bias_first
        say:
          en: You take the first weight as the bias. Here the input of 1 comes last.
          es: Tomas el primer peso como sesgo. Aquí la entrada de 1 va al final.
          pt: Você usa o primeiro peso como viés. Aqui a entrada de 1 vem por último.
      - id: strict
        like: perceptron_silent_at_zero
        say:
          en: A sum of exactly 0 must give 1. Compare with `>=`.
          es: Una suma de exactamente 0 debe dar 1. Compara con `>=`.
          pt: Uma soma exatamente igual a 0 deve dar 1. Compare com `>=`.
  - name: separable
    kind: choice
    several: true
    prompt:
      en: Sketch each gate on the square. Which of them can one perceptron compute?
      es: Dibuja cada compuerta en el cuadrado. ¿Cuáles puede calcular un solo perceptrón?
      pt: Esboce cada porta no quadrado. Quais delas um único perceptron consegue calcular?
    options:
      - id: both
        label: {en: Both inputs are 1 (AND), es: Las dos entradas valen 1 (AND), pt: As duas entradas valem 1 (AND)}
      - id: either
        label: {en: At least one input is 1 (OR), es: Al menos una entrada vale 1 (OR), pt: Ao menos uma entrada vale 1 (OR)}
      - id: different
        label: {en: The inputs differ (XOR), es: Las entradas son distintas (XOR), pt: As entradas são diferentes (XOR)}
      - id: equal
        label: {en: The inputs are equal (XNOR), es: Las entradas son iguales (XNOR), pt: As entradas são iguais (XNOR)}
      - id: greater
        label: {en: The first input is greater, es: La primera entrada es mayor, pt: A primeira entrada é maior}
    answer: [both, either, greater]
    mistakes:
      - id: only-xor-fails
        answer: [both, either, equal, greater]
        say:
          en: Swapping the labels of a gate does not move its points. Try to draw the line for each gate that you chose.
          es: Intercambiar las etiquetas de una compuerta no mueve sus puntos. Intenta trazar la recta de cada compuerta que elegiste.
          pt: Trocar os rótulos de uma porta não move seus pontos. Tente traçar a reta de cada porta que você escolheu.
  - name: why_not_xor
    kind: text
    points: 2
    prompt:
      en: Explain why no choice of weights computes XOR. Argue from the picture, or from the four inequalities that the weights would have to meet.
      es: Explica por qué ninguna elección de pesos calcula XOR. Razona con la figura o con las cuatro desigualdades que tendrían que cumplir los pesos.
      pt: Explique por que nenhuma escolha de pesos calcula XOR. Argumente com a figura ou com as quatro desigualdades que os pesos teriam que satisfazer.
    rubric:
      - points: 1
        say:
          en: Says that one straight line would have to separate the classes, or writes the four inequalities.
          es: Dice que una sola recta tendría que separar las clases, o escribe las cuatro desigualdades.
          pt: Diz que uma única reta teria que separar as classes, ou escreve as quatro desigualdades.
      - points: 1
        say:
          en: Shows that this is impossible for all weights, because the diagonals cross or the inequalities contradict each other.
          es: Muestra que es imposible con cualquier peso, porque las diagonales se cruzan o las desigualdades se contradicen.
          pt: Mostra que isso é impossível para quaisquer pesos, porque as diagonais se cruzam ou as desigualdades se contradizem.
