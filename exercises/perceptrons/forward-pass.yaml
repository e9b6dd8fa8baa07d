title:
  en: The forward pass of a 2-2-1 network
  es: Propagación hacia delante en una red 2-2-1
  pt: Propagação direta em uma rede 2-2-1
prompt:
  en: |
    Two **hidden** units draw a line each, and an output unit combines them. Each layer gets a last input of 1 for its bias:

    $$[h_1, h_2] = \sigma([x_1, x_2, 1] \, W), \qquad o = \sigma([h_1, h_2, 1] \cdot v)$$

    $W$ has 3 rows and 2 columns. Each **column** belongs to one hidden unit, and the last row holds the biases. The vector
    $v$ has 3 entries, the bias last. Your row is $x$ = {{ NET_ROW }}, and your weights are

    $$W = {{ NET_W | matrix }}, \qquad v = {{ NET_V | matrix }}$$
  es: |
    Dos unidades **ocultas** trazan una recta cada una, y una unidad de salida las combina. Cada capa recibe una última entrada de 1 para su sesgo:

    $$[h_1, h_2] = \sigma([x_1, x_2, 1] \, W), \qquad o = \sigma([h_1, h_2, 1] \cdot v)$$

    $W$ tiene 3 filas y 2 columnas. Cada **columna** pertenece a una unidad oculta, y la última fila contiene los sesgos. El vector
    $v$ tiene 3 entradas, con el sesgo al final. Tu fila es $x$ = {{ NET_ROW }}, y tus pesos son

    $$W = {{ NET_W | matrix }}, \qquad v = {{ NET_V | matrix }}$$
  pt: |
    Duas unidades **ocultas** traçam uma reta cada, e uma unidade de saída as combina. Cada camada recebe uma última entrada de 1 para o viés:

    $$[h_1, h_2] = \sigma([x_1, x_2, 1] \, W), \qquad o = \sigma([h_1, h_2, 1] \cdot v)$$

    $W$ tem 3 linhas e 2 colunas. Cada **coluna** pertence a uma unidade oculta, e a última linha contém os vieses. O vetor
    $v$ tem 3 entradas, com o viés por último. Sua linha é $x$ = {{ NET_ROW }}, e seus pesos são

    $$W = {{ NET_W | matrix }}, \qquad v = {{ NET_V | matrix }}$$
reference: [perceptrons, mistakes.perceptrons, generators.perceptrons, pictures.perceptrons]
variants: {with: draw_small_network, count: 20}
given: |
  import numpy as np

  NET_ROW, NET_W, NET_V = np.array(NET_ROW), np.array(NET_W), np.array(NET_V)
  GATE_X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
  XOR_Y = np.array([0, 1, 1, 0])
  START_W = np.array([[1.5, -1.0], [-2.0, 1.0], [-0.5, -1.0]])
  START_V = np.array([1.0, 2.0, -0.5])
pictures:
  - draw: draw_network(ax)
    alt:
      en: Two inputs and a constant 1 feed two hidden units through W. Those and another constant 1 feed the output through v.
      es: Dos entradas y una constante 1 alimentan dos unidades ocultas a través de W. Estas y otra constante 1 alimentan la salida a través de v.
      pt: Duas entradas e uma constante 1 alimentam duas unidades ocultas por meio de W. Elas e outra constante 1 alimentam a saída por meio de v.
parts:
  - name: hand_sums
    kind: array
    prompt:
      en: By hand, give the weighted sums of the two hidden units, before the sigmoid.
      es: A mano, calcula las sumas ponderadas de las dos unidades ocultas, antes de la sigmoide.
      pt: À mão, calcule as somas ponderadas das duas unidades ocultas, antes da sigmoide.
    answer: np.append(NET_ROW, 1) @ NET_W
    mistakes:
      - id: no-bias
        answer: NET_ROW @ NET_W[:2]
        say:
          en: The biases are missing. The last row of $W$ multiplies the input of 1, so add it.
          es: Faltan los sesgos. La última fila de $W$ multiplica la entrada de 1, así que súmala.
          pt: Faltam os vieses. A última linha de $W$ multiplica a entrada de 1, então some-a.
  - name: hand_output
    kind: number
    prompt:
      en: With a calculator, go on to the output $o$. Keep at least three decimals in the intermediate steps and in the answer.
      es: Con una calculadora, sigue hasta la salida $o$. Conserva al menos tres decimales en los pasos intermedios y en la respuesta.
      pt: Com uma calculadora, continue até a saída $o$. Mantenha pelo menos três casas decimais nos passos intermediários e na resposta.
    answer: sigmoid(np.append(sigmoid(hand_sums), 1) @ NET_V)
    tolerance: {abs: 0.0015}  # allows for hidden values rounded to three decimals
    builds_on: [hand_sums]
    mistakes:
      - id: no-output-bias
        answer: sigmoid(sigmoid(hand_sums) @ NET_V[:2])
        say:
          en: The output unit has a bias too. Add the last entry of $v$ before the sigmoid.
          es: La unidad de salida también tiene sesgo. Suma la última entrada de $v$ antes de la sigmoide.
          pt: A unidade de saída também tem viés. Some a última entrada de $v$ antes da sigmoide.
      - id: no-last-sigmoid
        answer: np.append(sigmoid(hand_sums), 1) @ NET_V
        say:
          en: That is the output unit's weighted sum. It still has to pass through the sigmoid.
          es: Esa es la suma ponderada de la unidad de salida. Todavía tiene que pasar por la sigmoide.
          pt: Essa é a soma ponderada da unidade de saída. Ela ainda precisa passar pela sigmoide.
  - name: forward
    kind: function
    points: 3
    prompt:
      en: |
        Write `forward(X, W, v)` for $n$ rows at once. It returns the pair `(H, out)`: the hidden values, of shape `(n, 2)`
        without the input of 1, and the outputs, of shape `(n,)`. You will need `H` on the way back.
      es: |
        Escribe `forward(X, W, v)` para $n$ filas a la vez. Devuelve el par `(H, out)`: los valores ocultos, con forma `(n, 2)`
        y sin la entrada de 1, y las salidas, con forma `(n,)`. Necesitarás `H` en el camino de vuelta.
      pt: |
        Escreva `forward(X, W, v)` para $n$ linhas de uma vez. Ela retorna o par `(H, out)`: os valores ocultos, com formato
        `(n, 2)` e sem a entrada de 1, e as saídas, com formato `(n,)`. Você vai precisar de `H` no caminho de volta.
    builds_on: [sigmoid]
    examples:
      - forward(GATE_X, START_W, START_V)
    hidden:
      - forward(np.array([[0.5, -1.5]]), START_W, START_V)
      - forward(GATE_X[1:], np.array([[1, 0], [-2, 3], [1, -1]]), np.array([2, -1, 1]))
    generate: {with: random_network, count: 8}
    mistakes:
      - id: no-bias
        like: forward_without_bias
        say:
          en: Neither layer uses its bias. Give each a last input of 1, or add the last row of `W` and the last entry of `v`.
          es: Ninguna capa usa su sesgo. Dale a cada una una última entrada de 1, o suma la última fila de `W` y la última entrada de `v`.
          pt: Nenhuma camada usa o viés. Dê a cada uma a última entrada de 1, ou some a última linha de `W` e a última entrada de `v`.
      - id: no-output-bias
        like: forward_without_output_bias
        say:
          en: The hidden values are right, but the output lacks its bias. Add the last entry of `v` before the sigmoid.
          es: Los valores ocultos están bien, pero a la salida le falta su sesgo. Suma la última entrada de `v` antes de la sigmoide.
          pt: Os valores ocultos estão certos, mas falta o viés da saída. Some a última entrada de `v` antes da sigmoide.
      - id: bias-first
        like: forward_with_bias_first
        say:
          en: You put the column of ones first. Here it comes last, in both layers.
          es: Pones la columna de unos al principio. Aquí va al final, en las dos capas.
          pt: Você coloca a coluna de uns no começo. Aqui ela vem por último, nas duas camadas.
      - id: no-last-sigmoid
        like: forward_with_linear_output
        say:
          en: You return the output unit's weighted sum. Pass it through the sigmoid too.
          es: Devuelves la suma ponderada de la unidad de salida. Pásala también por la sigmoide.
          pt: Você retorna a soma ponderada da unidade de saída. Passe-a também pela sigmoide.
