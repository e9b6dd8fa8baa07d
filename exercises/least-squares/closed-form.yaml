title:
  en: The best line, from a formula
  es: La mejor recta, con una fórmula
  pt: A melhor reta, por uma fórmula
prompt:
  en: |
    One line has the least MSE, and a formula gives it. With the means $\bar x$ and $\bar y$:

    $$S_{xy} = \sum_i (x_i - \bar x)(y_i - \bar y), \qquad S_{xx} = \sum_i (x_i - \bar x)^2$$

    $$w = \frac{S_{xy}}{S_{xx}}, \qquad b = \bar y - w \bar x$$

    For `X` = 1, 2, 3, 4, 5 and `Y` = 2, 4, 5, 4, 5 the means are 3 and 4, $S_{xy} = 6$ and $S_{xx} = 10$. So
    $w = 0.6$ and $b = 2.2$, and no line beats their MSE of 0.48.

    Your own points have $x$ = {{ FIT_X }} and $y$ = {{ FIT_Y }}.
  es: |
    Hay una recta con el menor MSE, y una fórmula la da. Con las medias $\bar x$ e $\bar y$:

    $$S_{xy} = \sum_i (x_i - \bar x)(y_i - \bar y), \qquad S_{xx} = \sum_i (x_i - \bar x)^2$$

    $$w = \frac{S_{xy}}{S_{xx}}, \qquad b = \bar y - w \bar x$$

    Para `X` = 1, 2, 3, 4, 5 e `Y` = 2, 4, 5, 4, 5 las medias son 3 y 4, $S_{xy} = 6$ y $S_{xx} = 10$. Así,
    $w = 0.6$ y $b = 2.2$, y ninguna recta mejora su MSE de 0.48.

    Tus propios puntos tienen $x$ = {{ FIT_X }} e $y$ = {{ FIT_Y }}.
  pt: |
    Existe uma reta com o menor MSE, e uma fórmula a fornece. Com as médias $\bar x$ e $\bar y$:

    $$S_{xy} = \sum_i (x_i - \bar x)(y_i - \bar y), \qquad S_{xx} = \sum_i (x_i - \bar x)^2$$

    $$w = \frac{S_{xy}}{S_{xx}}, \qquad b = \bar y - w \bar x$$

    Para `X` = 1, 2, 3, 4, 5 e `Y` = 2, 4, 5, 4, 5 as médias são 3 e 4, $S_{xy} = 6$ e $S_{xx} = 10$. Logo,
    $w = 0.6$ e $b = 2.2$, e nenhuma reta tem MSE menor que o dessa, 0.48.

    Os seus pontos têm $x$ = {{ FIT_X }} e $y$ = {{ FIT_Y }}.
reference: [least_squares, mistakes.least_squares, generators.least_squares]
variants: {with: draw_points_to_fit, count: 20}
given: |
  import numpy as np

  FIT_X, FIT_Y = np.array(FIT_X), np.array(FIT_Y)
  X = np.array([1, 2, 3, 4, 5])
  Y = np.array([2, 4, 5, 4, 5])
parts:
  - name: fit_sums
    kind: array
    prompt:
      en: By hand, give the list $[S_{xy}, S_{xx}]$ for your points.
      es: A mano, calcula la lista $[S_{xy}, S_{xx}]$ de tus puntos.
      pt: À mão, calcule a lista $[S_{xy}, S_{xx}]$ dos seus pontos.
    answer: "[co_deviation(FIT_X, FIT_Y), co_deviation(FIT_X, FIT_X)]"
    mistakes:
      - id: not-centred
        answer: "[FIT_X @ FIT_Y, FIT_X @ FIT_X]"
        say:
          en: You multiplied the values themselves. Subtract the mean from each one first.
          es: Multiplicaste los valores tal cual. Réstale primero la media a cada uno.
          pt: Você multiplicou os próprios valores. Primeiro subtraia a média de cada um.
      - id: averaged
        answer: "[co_deviation(FIT_X, FIT_Y) / 5, co_deviation(FIT_X, FIT_X) / 5]"
        credit: 0.5
        say:
          en: Those are the covariance and the variance. They give the same slope, but here we want the sums, not divided by $n$.
          es: Esas son la covarianza y la varianza. Dan la misma pendiente, pero aquí queremos las sumas, sin dividir entre $n$.
          pt: Essas são a covariância e a variância. Elas dão a mesma inclinação, mas aqui queremos as somas, sem dividir por $n$.
  - name: fit_slope
    kind: number
    prompt:
      en: Give the best slope for your points.
      es: Calcula la mejor pendiente para tus puntos.
      pt: Calcule a melhor inclinação para os seus pontos.
    answer: fit_sums[0] / fit_sums[1]
    decimals: 2
    builds_on: [fit_sums]
    mistakes:
      - id: upside-down
        answer: fit_sums[1] / fit_sums[0]
        say:
          en: Your fraction is upside down. The sum that holds $y$ goes on top.
          es: Tu fracción está invertida. La suma que contiene $y$ va en el numerador.
          pt: Sua fração está invertida. A soma que contém $y$ vai no numerador.
  - name: fit_intercept
    kind: number
    prompt:
      en: Give the intercept that goes with it.
      es: Calcula el intercepto que le corresponde.
      pt: Calcule o intercepto correspondente.
    answer: FIT_Y.mean() - fit_slope * FIT_X.mean()
    decimals: 2
    builds_on: [fit_slope]
    mistakes:
      - id: added
        answer: FIT_Y.mean() + fit_slope * FIT_X.mean()
        say:
          en: You added $w \bar x$. The line passes through $(\bar x, \bar y)$, so solve $\bar y = w \bar x + b$ for $b$.
          es: Sumaste $w \bar x$. La recta pasa por $(\bar x, \bar y)$, así que despeja $b$ de $\bar y = w \bar x + b$.
          pt: Você somou $w \bar x$. A reta passa por $(\bar x, \bar y)$, então isole $b$ em $\bar y = w \bar x + b$.
  - name: fit_line
    kind: function
    points: 3
    prompt:
      en: |
        Write `fit_line(x, y)` from the formulas, without a library's fitting routine. It returns `(w, b)`, slope first.
        If all values of `x` are equal, no slope is best: raise `ValueError`.
      es: |
        Escribe `fit_line(x, y)` a partir de las fórmulas, sin rutinas de ajuste de ninguna biblioteca. Devuelve `(w, b)`,
        con la pendiente primero. Si todos los valores de `x` son iguales, no hay una mejor pendiente: lanza `ValueError`.
      pt: |
        Escreva `fit_line(x, y)` a partir das fórmulas, sem rotinas de ajuste de bibliotecas. Ela retorna `(w, b)`, com a
        inclinação primeiro. Se todos os valores de `x` forem iguais, não existe melhor inclinação: lance `ValueError`.
    forbid: [np.polyfit, np.polynomial, np.linalg.lstsq, np.linalg.pinv, statistics.linear_regression, scipy, sklearn]
    examples:
      - fit_line(X, Y)
      - {call: "fit_line(np.array([2, 2]), np.array([1, 3]))", raises: ValueError}
    hidden:
      - fit_line(np.array([4, 1, 1, 4, 2]), np.array([0, 7, 6, 1, 3]))
      - fit_line(np.array([0.01, 0.02, 0.04]), np.array([3.0, 3.0, 3.0]))
      - fit_line(np.array([2001, 2002, 2004]), np.array([10, 13, 17]))
      - {call: "fit_line(np.array([1.5]), np.array([4.0]))", raises: ValueError}
    generate: {with: random_points, count: 10}
    mistakes:
      - id: swapped
        like: fit_intercept_first
        say:
          en: You return `(b, w)`. Put the slope first.
          es: Devuelves `(b, w)`. Pon primero la pendiente.
          pt: Você retorna `(b, w)`. Coloque a inclinação primeiro.
      - id: not-centred
        like: fit_without_centring
        say:
          en: Your sums use `x` and `y` as they are. Subtract their means before you multiply.
          es: Tus sumas usan `x` e `y` tal cual. Réstales sus medias antes de multiplicar.
          pt: Suas somas usam `x` e `y` como estão. Subtraia as médias antes de multiplicar.
      - id: added
        like: fit_adding_to_the_mean
        say:
          en: The slope is right, but the intercept adds $w \bar x$ to $\bar y$. Subtract it.
          es: La pendiente está bien, pero el intercepto suma $w \bar x$ a $\bar y$. Réstalo.
          pt: A inclinação está certa, mas o intercepto soma $w \bar x$ a $\bar y$. Subtraia.
      - id: mixed-divisors
        like: fit_with_mixed_divisors
        say:
          en: You divide one sum by $n - 1$, as `np.cov` does, and the other by $n$, as `np.var` does. Use the plain sums.
          es: Divides una suma entre $n - 1$, como `np.cov`, y la otra entre $n$, como `np.var`. Usa las sumas sin dividir.
          pt: Você divide uma soma por $n - 1$, como `np.cov`, e a outra por $n$, como `np.var`. Use as somas sem dividir.
