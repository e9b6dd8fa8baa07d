title:
  en: "Backpropagation: the chain rule"
  es: "Retropropagación: la regla de la cadena"
  pt: "Retropropagação: a regra da cadeia"
prompt:
  en: |
    Take one row, with loss $\frac12 (o - y)^2$. A unit's **delta** is the derivative of that loss with respect to the unit's
    weighted sum. Write $g$ for the slope of a unit's sigmoid, which you know how to get from the unit's own output.
    The output's delta flows back to hidden unit $j$ through the weight $v_j$:

    $$\delta = (o - y) \, g_o, \qquad \delta_j = \delta \, v_j \, g_j$$

    The derivative for a weight is **its input times the delta of the unit that it feeds**; a bias has the input 1. For a batch,
    form that product in each row, and then take the mean over the rows.

    One row gave $[h_1, h_2]$ = {{ ROW_H }} and $o$ = {{ ROW_OUT }}, with $v$ = {{ ROW_V }} and $y$ = {{ ROW_Y }}. Take these values as exact.
  es: |
    Toma una fila, con pérdida $\frac12 (o - y)^2$. El **delta** de una unidad es la derivada de esa pérdida respecto de la suma
    ponderada de la unidad. Llamemos $g$ a la pendiente de la sigmoide de una unidad, que ya sabes obtener de su propia salida.
    El delta de la salida vuelve a la unidad oculta $j$ a través del peso $v_j$:

    $$\delta = (o - y) \, g_o, \qquad \delta_j = \delta \, v_j \, g_j$$

    La derivada de un peso es **su entrada por el delta de la unidad a la que alimenta**; la entrada de un sesgo es 1. En un lote,
    calcula ese producto en cada fila y promedia después sobre las filas.

    Una fila dio $[h_1, h_2]$ = {{ ROW_H }} y $o$ = {{ ROW_OUT }}, con $v$ = {{ ROW_V }} e $y$ = {{ ROW_Y }}. Toma estos valores como exactos.
  pt: |
    Considere uma linha, com perda $\frac12 (o - y)^2$. O **delta** de uma unidade é a derivada dessa perda em relação à soma
    ponderada da unidade. Chame de $g$ a inclinação da sigmoide de uma unidade, que você já sabe obter da própria saída dela.
    O delta da saída volta para a unidade oculta $j$ pelo peso $v_j$:

    $$\delta = (o - y) \, g_o, \qquad \delta_j = \delta \, v_j \, g_j$$

    A derivada de um peso é **sua entrada vezes o delta da unidade que ele alimenta**; a entrada de um viés é 1. Em um lote,
    calcule esse produto em cada linha e depois tire a média sobre as linhas.

    Uma linha deu $[h_1, h_2]$ = {{ ROW_H }} e $o$ = {{ ROW_OUT }}, com $v$ = {{ ROW_V }} e $y$ = {{ ROW_Y }}. Considere esses valores exatos.
reference: [perceptrons, mistakes.perceptrons, generators.perceptrons]
variants: {with: draw_activations, count: 20}
given: |
  import numpy as np

  ROW_H, ROW_V = np.array(ROW_H), np.array(ROW_V)
  GATE_X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
  XOR_Y = np.array([0, 1, 1, 0])
  START_W = np.array([[1.5, -1.0], [-2.0, 1.0], [-0.5, -1.0]])
  START_V = np.array([1.0, 2.0, -0.5])
parts:
  - name: hand_delta
    kind: number
    prompt:
      en: By hand, give the output's $\delta$.
      es: A mano, calcula el $\delta$ de la salida.
      pt: À mão, calcule o $\delta$ da saída.
    answer: output_deltas(ROW_OUT, ROW_Y)
    decimals: 3
    mistakes:
      - id: no-slope
        answer: ROW_OUT - ROW_Y
        say:
          en: That is only the error. Multiply it by the slope of the output's sigmoid.
          es: Eso es solo el error. Multiplícalo por la pendiente de la sigmoide de salida.
          pt: Isso é só o erro. Multiplique-o pela inclinação da sigmoide de saída.
      - id: wrong-sign
        answer: -output_deltas(ROW_OUT, ROW_Y)
        say:
          en: You took the target minus the output. Subtract the other way round.
          es: Calculaste el objetivo menos la salida. Resta al revés.
          pt: Você calculou o alvo menos a saída. Subtraia na ordem inversa.
  - name: hand_hidden_deltas
    kind: array
    prompt:
      en: Give $[\delta_1, \delta_2]$.
      es: Calcula $[\delta_1, \delta_2]$.
      pt: Calcule $[\delta_1, \delta_2]$.
    answer: hidden_deltas(ROW_H, hand_delta, ROW_V)[0]
    decimals: 4
    builds_on: [hand_delta]
    mistakes:
      - id: no-slope
        answer: hand_delta * ROW_V[:2]
        say:
          en: The delta has passed the weights, but not the hidden sigmoids. Multiply each entry by the slope of its unit.
          es: El delta atravesó los pesos, pero no las sigmoides ocultas. Multiplica cada entrada por la pendiente de su unidad.
          pt: O delta passou pelos pesos, mas não pelas sigmoides ocultas. Multiplique cada entrada pela inclinação da sua unidade.
      - id: no-weight
        answer: hand_delta * ROW_H * (1 - ROW_H)
        say:
          en: A hidden unit affects the output only through its weight. Multiply each entry by its $v_j$.
          es: Una unidad oculta solo influye en la salida a través de su peso. Multiplica cada entrada por su $v_j$.
          pt: Uma unidade oculta só influencia a saída por meio do seu peso. Multiplique cada entrada pelo seu $v_j$.
  - name: output_gradient
    kind: function
    points: 2
    prompt:
      en: Write `output_gradient(X, y, W, v)`, the gradient of `network_loss` with respect to `v`. It has the shape of `v`.
      es: Escribe `output_gradient(X, y, W, v)`, el gradiente de `network_loss` respecto de `v`. Tiene la forma de `v`.
      pt: Escreva `output_gradient(X, y, W, v)`, o gradiente de `network_loss` em relação a `v`. Ele tem o formato de `v`.
    builds_on: [forward]
    examples:
      - output_gradient(GATE_X[:1], XOR_Y[:1], START_W, START_V)
      - output_gradient(GATE_X, XOR_Y, START_W, START_V)
    hidden:
      - output_gradient(GATE_X[1:] / 2, XOR_Y[1:], np.array([[1, 0], [-2, 3], [1, -1]]), np.array([2, -1, 1]))
    generate: {with: random_batch, count: 8}
    mistakes:
      - id: product-of-means
        like: output_gradient_from_means
        say:
          en: You multiply the mean input by the mean delta, which is right only for one row. Multiply within each row, then average.
          es: Multiplicas la entrada media por el delta medio, lo que solo vale con una fila. Multiplica dentro de cada fila y promedia después.
          pt: Você multiplica a entrada média pelo delta médio, o que só vale para uma linha. Multiplique dentro de cada linha e depois tire a média.
      - id: sum-for-mean
        like: output_gradient_summed
        say:
          en: You add up over the rows. The loss is a mean, so divide by their number.
          es: Sumas sobre las filas. La pérdida es una media, así que divide entre cuántas son.
          pt: Você soma sobre as linhas. A perda é uma média, então divida pelo número delas.
      - id: no-slope
        like: output_gradient_without_slope
        say:
          en: Your delta is just the error. Multiply it by the slope of the output's sigmoid.
          es: Tu delta es solo el error. Multiplícalo por la pendiente de la sigmoide de salida.
          pt: Seu delta é só o erro. Multiplique-o pela inclinação da sigmoide de saída.
      - id: sigmoid-twice
        like: output_gradient_squashed_twice
        say:
          en: You pass the output to `sigmoid_slope`, which applies the sigmoid a second time. Use your formula in $s$ on the output.
          es: Pasas la salida a `sigmoid_slope`, que aplica la sigmoide por segunda vez. Usa tu fórmula en $s$ con la salida.
          pt: Você passa a saída para `sigmoid_slope`, que aplica a sigmoide uma segunda vez. Use sua fórmula em $s$ com a saída.
  - name: hidden_gradient
    kind: function
    points: 3
    prompt:
      en: Write `hidden_gradient(X, y, W, v)`, the gradient with respect to `W`. It has the shape of `W`. No delta flows back through the bias in `v`.
      es: Escribe `hidden_gradient(X, y, W, v)`, el gradiente respecto de `W`. Tiene la forma de `W`. El sesgo de `v` no propaga ningún delta hacia atrás.
      pt: Escreva `hidden_gradient(X, y, W, v)`, o gradiente em relação a `W`. Ele tem o formato de `W`. O viés de `v` não propaga nenhum delta para trás.
    builds_on: [forward]
    examples:
      - hidden_gradient(GATE_X[2:3], XOR_Y[2:3], START_W, START_V)
      - hidden_gradient(GATE_X, XOR_Y, START_W, START_V)
    hidden:
      - hidden_gradient(GATE_X[1:] / 2, XOR_Y[1:], np.array([[1, 0], [-2, 3], [1, -1]]), np.array([2, -1, 1]))
    generate: {with: random_batch, count: 8}
    mistakes:
      - id: product-of-means
        like: hidden_gradient_from_means
        say:
          en: You average inputs and deltas apart and then multiply. Multiply within each row, and average the products.
          es: Promedias por separado las entradas y los deltas, y luego multiplicas. Multiplica dentro de cada fila y promedia los productos.
          pt: Você tira a média das entradas e dos deltas separadamente e depois multiplica. Multiplique dentro de cada linha e tire a média dos produtos.
      - id: hidden-delta-unused
        like: hidden_gradient_from_output_delta
        say:
          en: Both columns use the output's delta. Multiply the inputs by each hidden unit's own $\delta_j$.
          es: Las dos columnas usan el delta de la salida. Multiplica las entradas por el $\delta_j$ propio de cada unidad oculta.
          pt: As duas colunas usam o delta da saída. Multiplique as entradas pelo $\delta_j$ de cada unidade oculta.
      - id: no-hidden-slope
        like: hidden_gradient_without_slope
        say:
          en: Your hidden deltas skip the hidden sigmoids. Multiply each by the slope of its unit.
          es: Tus deltas ocultos se saltan las sigmoides ocultas. Multiplica cada uno por la pendiente de su unidad.
          pt: Seus deltas ocultos pulam as sigmoides ocultas. Multiplique cada um pela inclinação da sua unidade.
      - id: sum-for-mean
        like: hidden_gradient_summed
        say:
          en: You add up over the rows. Divide by their number.
          es: Sumas sobre las filas. Divide entre cuántas son.
          pt: Você soma sobre as linhas. Divida pelo número delas.
