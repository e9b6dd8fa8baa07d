title:
  en: Check a gradient without calculus
  es: Comprueba un gradiente sin derivar
  pt: Confira um gradiente sem derivar
prompt:
  en: |
    A wrong gradient often still lowers the loss, so a falling loss proves little. To test one, nudge a single weight up and
    down by a small $h$, hold all the others, and take the **central difference**:

    $$\frac{\partial f}{\partial p} \approx \frac{f(p + h) - f(p - h)}{2h}$$

    It needs two passes for every weight, which is too slow for training but ideal for a test.
  es: |
    Incluso un gradiente incorrecto suele reducir la pérdida, así que verla bajar demuestra poco. Para ponerlo a prueba, mueve un
    solo peso hacia arriba y hacia abajo un $h$ pequeño, fija los demás y calcula la **diferencia central**:

    $$\frac{\partial f}{\partial p} \approx \frac{f(p + h) - f(p - h)}{2h}$$

    Exige dos pasadas por cada peso: demasiado lento para entrenar, pero ideal para una prueba.
  pt: |
    Mesmo um gradiente errado costuma reduzir a perda, então vê-la cair prova pouco. Para testá-lo, mova um único peso para
    cima e para baixo por um $h$ pequeno, fixe os demais e calcule a **diferença central**:

    $$\frac{\partial f}{\partial p} \approx \frac{f(p + h) - f(p - h)}{2h}$$

    Ela exige duas passadas por peso: lento demais para treinar, mas ideal para um teste.
reference: [perceptrons, mistakes.perceptrons, generators.perceptrons]
given: |
  import numpy as np

  GATE_X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
  XOR_Y = np.array([0, 1, 1, 0])
  START_W = np.array([[1.5, -1.0], [-2.0, 1.0], [-0.5, -1.0]])
  START_V = np.array([1.0, 2.0, -0.5])
parts:
  - name: numeric_gradient
    kind: function
    points: 2
    prompt:
      en: |
        Write `numeric_gradient(f, point, h)`. `point` is a numpy vector or matrix, perhaps of integers, and `f` turns such an
        array into a number. Return the central difference for each entry, in the shape of `point`.
        `np.ndindex(point.shape)` visits every index. Then compare your `hidden_gradient` with
        `numeric_gradient(lambda W: network_loss(GATE_X, XOR_Y, W, START_V), START_W, 1e-5)`.
      es: |
        Escribe `numeric_gradient(f, point, h)`. `point` es un vector o una matriz de numpy, quizá de enteros, y `f` convierte un
        array así en un número. Devuelve la diferencia central de cada entrada, con la forma de `point`.
        `np.ndindex(point.shape)` recorre todos los índices. Compara después tu `hidden_gradient` con
        `numeric_gradient(lambda W: network_loss(GATE_X, XOR_Y, W, START_V), START_W, 1e-5)`.
      pt: |
        Escreva `numeric_gradient(f, point, h)`. `point` é um vetor ou uma matriz do numpy, talvez de inteiros, e `f` transforma um
        array assim em um número. Retorne a diferença central de cada entrada, no formato de `point`.
        `np.ndindex(point.shape)` percorre todos os índices. Depois compare sua `hidden_gradient` com
        `numeric_gradient(lambda W: network_loss(GATE_X, XOR_Y, W, START_V), START_W, 1e-5)`.
    forbid: [scipy]
    keep_arguments: true
    examples:
      - "numeric_gradient(lambda p: p[0] ** 3 + p[0] * p[1], np.array([2.0, 5.0]), 0.1)"
      - "numeric_gradient(lambda p: np.sum(p ** 2), np.array([[1, 2, 3], [4, 5, 6]]), 0.01)"
    hidden:
      - "numeric_gradient(lambda p: np.prod(p), START_W, 0.5)"
      - "numeric_gradient(lambda p: np.exp(p[0] - 2 * p[2]), START_V, 1e-5)"
    generate:
      with: random_cubic
      count: 6
      call: "numeric_gradient(lambda p: np.sum(p ** 3) + np.sum(p) ** 2, point, h)"
    mistakes:
      - id: one-sided
        like: one_sided_gradient
        say:
          en: You nudge only upwards, which is far less accurate. Use one point on each side.
          es: Solo mueves el peso hacia arriba, lo que es mucho menos preciso. Usa un punto a cada lado.
          pt: Você só move o peso para cima, o que é bem menos preciso. Use um ponto de cada lado.
      - id: over-h
        like: numeric_gradient_over_h
        say:
          en: Your two points are $2h$ apart, but you divide by $h$. Divide by their distance.
          es: Tus dos puntos están a distancia $2h$, pero divides entre $h$. Divide entre su distancia.
          pt: Seus dois pontos estão a uma distância $2h$, mas você divide por $h$. Divida pela distância entre eles.
      - id: integers
        like: numeric_gradient_in_integers
        say:
          en: A copy of an integer array cannot hold a small nudge. Work on `point.astype(float)`.
          es: La copia de un array de enteros no puede guardar un cambio pequeño. Trabaja con `point.astype(float)`.
          pt: A cópia de um array de inteiros não guarda uma variação pequena. Trabalhe com `point.astype(float)`.
  - name: exposing_test
    kind: choice
    prompt:
      en: Some code takes the mean input times the mean delta, instead of the mean of their products. Predict which gradient check exposes it.
      es: Un programa multiplica la entrada media por el delta medio, en lugar de promediar sus productos. Predice qué comprobación lo delata.
      pt: Um programa multiplica a entrada média pelo delta médio, em vez de tirar a média dos produtos. Preveja qual verificação revela o erro.
    options:
      - id: single
        label: {en: A check on one row, es: Una comprobación con una fila, pt: Uma verificação com uma linha}
      - id: copies
        label: {en: A check on four copies of one row, es: Una comprobación con cuatro copias de una fila, pt: Uma verificação com quatro cópias de uma linha}
      - id: different
        label: {en: A check on four different rows, es: Una comprobación con cuatro filas distintas, pt: Uma verificação com quatro linhas diferentes}
      - id: any
        label: {en: Each of the three, es: Cualquiera de las tres, pt: Qualquer uma das três}
    answer: different
    mistakes:
      - id: always-shows
        answer: any
        say:
          en: A fault need not show on every input. Work out both expressions on paper for each of the three batches.
          es: Un fallo no tiene por qué notarse con todas las entradas. Calcula en papel las dos expresiones para cada uno de los tres lotes.
          pt: Uma falha não precisa aparecer em toda entrada. Calcule no papel as duas expressões para cada um dos três lotes.
