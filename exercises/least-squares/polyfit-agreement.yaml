title:
  en: A second opinion from numpy
  es: Una segunda opinión de numpy
  pt: Uma segunda opinião do numpy
prompt:
  en: |
    `np.polyfit(x, y, 1)` fits a polynomial of degree 1 by least squares, and returns its coefficients from the highest
    power down. It takes another route than your formula, so agreement is good evidence that both are right. Floats
    are rounded along the way: compare by the size of the gap, never with `==`.
  es: |
    `np.polyfit(x, y, 1)` ajusta un polinomio de grado 1 por mínimos cuadrados y devuelve sus coeficientes de la mayor
    potencia a la menor. Sigue un camino distinto del de tu fórmula, así que si coinciden es buena señal de que ambos
    aciertan. Los floats se redondean por el camino: compara por el tamaño de la diferencia, nunca con `==`.
  pt: |
    `np.polyfit(x, y, 1)` ajusta um polinômio de grau 1 por mínimos quadrados e retorna os coeficientes da maior
    potência para a menor. Ele segue um caminho diferente do da sua fórmula, então a concordância é um bom sinal de que
    ambos estão certos. Floats são arredondados pelo caminho: compare pelo tamanho da diferença, nunca com `==`.
reference: [least_squares, mistakes.least_squares, generators.least_squares]
given: |
  import numpy as np

  X = np.array([1, 2, 3, 4, 5])
  Y = np.array([2, 4, 5, 4, 5])
parts:
  - name: polyfit_gap
    kind: function
    points: 2
    prompt:
      en: |
        Write `polyfit_gap(x, y, w, b)`. It returns the larger of two absolute differences: between `w` and numpy's slope,
        and between `b` and numpy's intercept. `x` has at least two different values. Then try
        `polyfit_gap(X, Y, *fit_line(X, Y))`: it should be tiny, though perhaps not 0.
      es: |
        Escribe `polyfit_gap(x, y, w, b)`. Devuelve la mayor de dos diferencias absolutas: entre `w` y la pendiente de
        numpy, y entre `b` y su intercepto. `x` tiene al menos dos valores distintos. Prueba después
        `polyfit_gap(X, Y, *fit_line(X, Y))`: debería dar un valor diminuto, aunque quizá no 0.
      pt: |
        Escreva `polyfit_gap(x, y, w, b)`. Ela retorna a maior de duas diferenças absolutas: entre `w` e a inclinação do
        numpy, e entre `b` e o intercepto dele. `x` tem ao menos dois valores diferentes. Depois experimente
        `polyfit_gap(X, Y, *fit_line(X, Y))`: o resultado deve ser minúsculo, mas talvez não 0.
    examples:
      - polyfit_gap(X, Y, 1, 2)
      - polyfit_gap(X, Y, 0.5, 1)
    hidden:
      - polyfit_gap(X, Y, 0.6, 2.2)
      - polyfit_gap(X, Y, -3, 2.5)
    generate: {with: random_points_and_line, count: 10}
    mistakes:
      - id: swapped
        like: gap_to_swapped_line
        say:
          en: You compare your slope with numpy's intercept. `np.polyfit` gives the highest power first.
          es: Comparas tu pendiente con el intercepto de numpy. `np.polyfit` da primero la mayor potencia.
          pt: Você compara sua inclinação com o intercepto do numpy. `np.polyfit` dá primeiro a maior potência.
      - id: signed
        like: gap_with_signs
        say:
          en: A large negative difference gets past you. Take absolute values before the maximum.
          es: Se te escapa una diferencia negativa grande. Toma valores absolutos antes del máximo.
          pt: Uma diferença negativa grande passa despercebida. Use valores absolutos antes do máximo.
  - name: after_shift
    kind: choice
    prompt:
      en: Predict, then check with `np.polyfit`. You add 10 to every value of `X` and keep `Y`. What changes in the best line?
      es: Predice y luego comprueba con `np.polyfit`. Sumas 10 a cada valor de `X` y dejas `Y` igual. ¿Qué cambia en la mejor recta?
      pt: Preveja e depois confira com `np.polyfit`. Você soma 10 a cada valor de `X` e mantém `Y`. O que muda na melhor reta?
    options:
      - id: slope
        label: {en: Only the slope, es: Solo la pendiente, pt: Só a inclinação}
      - id: intercept
        label: {en: Only the intercept, es: Solo el intercepto, pt: Só o intercepto}
      - id: both
        label: {en: Both of them, es: Los dos, pt: Os dois}
      - id: neither
        label: {en: Neither of them, es: Ninguno de los dos, pt: Nenhum dos dois}
    answer: intercept
    mistakes:
      - id: deviations-move
        answer: both
        say:
          en: The mean moves along with the values. See what that does to each $x_i - \bar x$, and so to the two sums.
          es: La media se desplaza junto con los valores. Mira qué pasa entonces con cada $x_i - \bar x$ y con las dos sumas.
          pt: A média se desloca junto com os valores. Veja o que acontece com cada $x_i - \bar x$ e com as duas somas.
      - id: nothing-moves
        answer: neither
        say:
          en: The best line passes through $(\bar x, \bar y)$, and that point has moved. Sketch the line before and after.
          es: La mejor recta pasa por $(\bar x, \bar y)$, y ese punto se movió. Dibuja la recta antes y después.
          pt: A melhor reta passa por $(\bar x, \bar y)$, e esse ponto se moveu. Esboce a reta antes e depois.
