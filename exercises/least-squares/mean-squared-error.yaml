title:
  en: How good is a line?
  es: ¿Qué tan buena es una recta?
  pt: Quão boa é uma reta?
prompt:
  en: |
    A line predicts $\hat y = wx + b$, with slope $w$ and intercept $b$. Its **error** at a point is the prediction
    minus the truth, $e_i = w x_i + b - y_i$. The **mean squared error** (MSE) scores the whole line, with no factor ½:

    $$\mathrm{MSE} = \frac{1}{n} \sum_i e_i^2$$

    Your points have $x$ = {{ TRIAL_X }} and $y$ = {{ TRIAL_Y }}. Your line has $w$ = {{ TRIAL_W }} and $b$ = {{ TRIAL_B }}.
    The picture shows the errors of another line, on the example points `X` and `Y`.
  es: |
    Una recta predice $\hat y = wx + b$, con pendiente $w$ e intercepto $b$. Su **error** en un punto es la predicción
    menos el valor real, $e_i = w x_i + b - y_i$. El **error cuadrático medio** (MSE) puntúa la recta entera, sin factor ½:

    $$\mathrm{MSE} = \frac{1}{n} \sum_i e_i^2$$

    Tus puntos tienen $x$ = {{ TRIAL_X }} e $y$ = {{ TRIAL_Y }}. Tu recta tiene $w$ = {{ TRIAL_W }} y $b$ = {{ TRIAL_B }}.
    La figura muestra los errores de otra recta, en los puntos de ejemplo `X` e `Y`.
  pt: |
    Uma reta prevê $\hat y = wx + b$, com inclinação $w$ e intercepto $b$. Seu **erro** em um ponto é a previsão menos
    o valor real, $e_i = w x_i + b - y_i$. O **erro quadrático médio** (MSE) avalia a reta inteira, sem o fator ½:

    $$\mathrm{MSE} = \frac{1}{n} \sum_i e_i^2$$

    Seus pontos têm $x$ = {{ TRIAL_X }} e $y$ = {{ TRIAL_Y }}. Sua reta tem $w$ = {{ TRIAL_W }} e $b$ = {{ TRIAL_B }}.
    A figura mostra os erros de outra reta, nos pontos de exemplo `X` e `Y`.
reference: [least_squares, mistakes.least_squares, generators.least_squares, pictures.least_squares]
variants: {with: draw_line_to_score, count: 20}
given: |
  import numpy as np

  TRIAL_X, TRIAL_Y = np.array(TRIAL_X), np.array(TRIAL_Y)
  X = np.array([1, 2, 3, 4, 5])
  Y = np.array([2, 4, 5, 4, 5])
pictures:
  - draw: draw_errors(ax, X, Y, 1, 0.5)
    alt:
      en: Five example points and a line. A dashed vertical segment joins each point to the line and shows its error.
      es: Cinco puntos de ejemplo y una recta. Un segmento vertical discontinuo une cada punto con la recta y muestra su error.
      pt: Cinco pontos de exemplo e uma reta. Um segmento vertical tracejado liga cada ponto à reta e mostra seu erro.
parts:
  - name: trial_errors
    kind: array
    prompt:
      en: By hand, list the four errors of your line, in the order of the points.
      es: A mano, escribe la lista de los cuatro errores de tu recta, en el orden de los puntos.
      pt: À mão, liste os quatro erros da sua reta, na ordem dos pontos.
    answer: line_errors(TRIAL_X, TRIAL_Y, TRIAL_W, TRIAL_B)
    mistakes:
      - id: truth-minus-prediction
        answer: -line_errors(TRIAL_X, TRIAL_Y, TRIAL_W, TRIAL_B)
        say:
          en: You took the truth minus the prediction. Subtract the other way round; the sign will matter for gradients.
          es: Calculaste el valor real menos la predicción. Resta al revés; el signo importará en los gradientes.
          pt: Você calculou o valor real menos a previsão. Subtraia na ordem inversa; o sinal vai importar nos gradientes.
      - id: no-intercept
        answer: line_errors(TRIAL_X, TRIAL_Y, TRIAL_W, 0)
        say:
          en: Your predictions leave out the intercept. Add $b$ to each one.
          es: A tus predicciones les falta el intercepto. Suma $b$ a cada una.
          pt: Falta o intercepto nas suas previsões. Some $b$ a cada uma.
  - name: trial_mse
    kind: number
    prompt:
      en: By hand, give the MSE of your line.
      es: A mano, calcula el MSE de tu recta.
      pt: À mão, calcule o MSE da sua reta.
    answer: np.mean(trial_errors ** 2)
    decimals: 2
    builds_on: [trial_errors]
    mistakes:
      - id: sum-for-mean
        answer: np.sum(trial_errors ** 2)
        say:
          en: That is the sum of the squares. Divide it by the number of points.
          es: Esa es la suma de los cuadrados. Divídela entre el número de puntos.
          pt: Essa é a soma dos quadrados. Divida-a pelo número de pontos.
      - id: absolute
        answer: np.mean(abs(trial_errors))
        say:
          en: That is the mean absolute error. Square each error before you average.
          es: Ese es el error absoluto medio. Eleva cada error al cuadrado antes de promediar.
          pt: Esse é o erro absoluto médio. Eleve cada erro ao quadrado antes de tirar a média.
  - name: mse
    kind: function
    points: 2
    prompt:
      en: |
        Write `mse(x, y, w, b)`, which returns one number. Throughout this assignment, `x` and `y` are numpy vectors of
        integers or floats, of equal length and not empty, and functions do not round their results.
      es: |
        Escribe `mse(x, y, w, b)`, que devuelve un número. En toda esta tarea, `x` e `y` son vectores de numpy de enteros
        o floats, de igual longitud y no vacíos, y las funciones no redondean sus resultados.
      pt: |
        Escreva `mse(x, y, w, b)`, que retorna um número. Em toda esta tarefa, `x` e `y` são vetores do numpy de inteiros
        ou floats, de mesmo tamanho e não vazios, e as funções não arredondam seus resultados.
    forbid: [sklearn]
    examples:
      - mse(X, Y, 1, 0.5)
      - mse(X, Y, 0, 0)
    hidden:
      - mse(X, Y, 0.6, 2.2)
      - mse(np.array([3]), np.array([-1]), 2, 1)
      - mse(np.array([0.5, 1.5, 4.0]), np.array([2.0, 0.0, -5.0]), -2, 3)
    generate: {with: random_points_and_line, count: 10}
    mistakes:
      - id: sum-for-mean
        like: mse_summed
        say:
          en: You return the sum of the squares, which grows with the data set. Divide by the number of points.
          es: Devuelves la suma de los cuadrados, que crece con el conjunto de datos. Divide entre el número de puntos.
          pt: Você retorna a soma dos quadrados, que cresce com o conjunto de dados. Divida pelo número de pontos.
      - id: halved
        like: mse_halved
        say:
          en: Some books halve the MSE, but this exercise does not. Remove the factor ½.
          es: Algunos libros dividen el MSE entre 2, pero este ejercicio no. Quita el factor ½.
          pt: Alguns livros dividem o MSE por 2, mas este exercício não. Tire o fator ½.
      - id: root
        like: mse_rooted
        say:
          en: You return the root of the MSE. Leave out the square root.
          es: Devuelves la raíz del MSE. Quita la raíz cuadrada.
          pt: Você retorna a raiz do MSE. Tire a raiz quadrada.
      - id: mean-then-square
        like: mean_error_squared
        say:
          en: You average first and square afterwards, so errors of opposite signs cancel. Square first.
          es: Primero promedias y después elevas al cuadrado, así que los errores de signo opuesto se cancelan. Eleva primero.
          pt: Você tira a média e depois eleva ao quadrado, então erros de sinais opostos se cancelam. Eleve primeiro.
      - id: swapped
        like: mse_of_swapped_line
        say:
          en: Slope and intercept have changed places. The third argument multiplies `x`, and the fourth is added.
          es: La pendiente y el intercepto están intercambiados. El tercer argumento multiplica a `x` y el cuarto se suma.
          pt: A inclinação e o intercepto estão trocados. O terceiro argumento multiplica `x`, e o quarto é somado.
