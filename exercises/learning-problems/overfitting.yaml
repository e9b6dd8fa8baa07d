title:
  en: Overfitting
  es: Sobreajuste
  pt: Sobreajuste
prompt:
  en: |
    A flexible model can learn the noise in its training rows along with their pattern. That is **overfitting**, and only
    rows that it has not seen reveal it. `TRAIN` and `TEST` are pairs `(x, y)` of synthetic data, with 8 and 7 rows.

    `c = np.polyfit(x, y, d)` finds the polynomial of degree $d$ with the lowest mean squared error on those rows, and
    `np.polyval(c, x)` gives its predictions. "Error" below is the mean squared error, with no factor ½.
  es: |
    Un modelo flexible puede aprender el ruido de sus filas de entrenamiento junto con su patrón. Eso es el
    **sobreajuste**, y solo lo delatan filas que no haya visto. `TRAIN` y `TEST` son pares `(x, y)` de datos sintéticos,
    con 8 y 7 filas.

    `c = np.polyfit(x, y, d)` halla el polinomio de grado $d$ con el menor error cuadrático medio en esas filas, y
    `np.polyval(c, x)` da sus predicciones. Abajo, «error» es el error cuadrático medio, sin factor ½.
  pt: |
    Um modelo flexível pode aprender o ruído das suas linhas de treino junto com o padrão. Isso é o **sobreajuste**
    (*overfitting*), e só linhas que ele não viu o revelam. `TRAIN` e `TEST` são pares `(x, y)` de dados sintéticos, com
    8 e 7 linhas.

    `c = np.polyfit(x, y, d)` acha o polinômio de grau $d$ com o menor erro quadrático médio nessas linhas, e
    `np.polyval(c, x)` dá suas previsões. Abaixo, "erro" é o erro quadrático médio, sem o fator ½.
reference: [learning_problems, mistakes.learning_problems, generators.learning_problems, pictures.learning_problems]
given: |
  import numpy as np

  TRAIN = np.arange(8), np.array([9.3, 4.6, 4.4, 0.7, 2.9, 1.4, 5.3, 6.6])
  TEST = np.arange(7) + 0.5, np.array([5.9, 5.5, 1.4, 3.1, 0.7, 4.4, 4.6])
pictures:
  - draw: draw_polynomials(ax, TRAIN, TEST, [1, 2, 7])
    after: best_degree
    alt:
      en: The rows lie along a U. The line of degree 1 misses the bend, degree 2 follows it, and degree 7 passes through every training row but swings far from the test rows.
      es: Las filas forman una U. La recta de grado 1 no capta la curva, el grado 2 la sigue y el grado 7 pasa por todas las filas de entrenamiento, pero oscila lejos de las de prueba.
      pt: As linhas formam um U. A reta de grau 1 não capta a curva, o grau 2 a acompanha e o grau 7 passa por todas as linhas de treino, mas oscila longe das de teste.
parts:
  - name: training_error_trend
    kind: choice
    credit: attempt
    prompt:
      en: Predict before you run anything. As the degree goes from 0 to 7, what happens to the error on the **training** rows?
      es: Predice antes de ejecutar nada. Cuando el grado va de 0 a 7, ¿qué le pasa al error en las filas de **entrenamiento**?
      pt: Preveja antes de executar qualquer coisa. Quando o grau vai de 0 a 7, o que acontece com o erro nas linhas de **treino**?
    options:
      - {id: falls, label: {en: It never rises, es: Nunca sube, pt: Nunca sobe}}
      - {id: rises, label: {en: It never falls, es: Nunca baja, pt: Nunca cai}}
      - {id: turns, label: {en: It falls and then rises, es: Baja y luego sube, pt: Cai e depois sobe}}
    answer: falls
    mistakes:
      - id: test-curve
        answer: turns
        say:
          en: You are thinking of unseen rows. A higher degree can always copy the fit of a lower one, so ask whether it could do worse on the rows that it fits.
          es: Estás pensando en filas no vistas. Un grado mayor siempre puede copiar el ajuste de uno menor; pregúntate si podría hacerlo peor en las filas que ajusta.
          pt: Você está pensando em linhas não vistas. Um grau maior sempre pode copiar o ajuste de um menor; pergunte-se se ele poderia ir pior nas linhas que ajusta.
  - name: holdout_error
    kind: function
    points: 2
    prompt:
      en: Write `holdout_error(train, test, degree)`. It fits a polynomial to `train` and returns its error on `test`, unrounded. Each is a pair of numpy vectors, and `degree` is below the number of training rows.
      es: Escribe `holdout_error(train, test, degree)`. Ajusta un polinomio a `train` y devuelve su error en `test`, sin redondear. Cada uno es un par de vectores de numpy, y `degree` es menor que el número de filas de entrenamiento.
      pt: Escreva `holdout_error(train, test, degree)`. Ela ajusta um polinômio a `train` e retorna seu erro em `test`, sem arredondar. Cada um é um par de vetores do numpy, e `degree` é menor que o número de linhas de treino.
    builds_on: [squared_loss, empirical_risk]
    examples:
      - holdout_error((np.array([0, 1, 2]), np.array([1, 2, 6])), (np.array([3, 4]), np.array([7, 9])), 1)
    hidden:
      - holdout_error(TRAIN, TEST, 0)
      - holdout_error(TRAIN, TEST, 5)
      - holdout_error(TEST, TRAIN, 3)
    generate: {with: random_holdout, count: 6}
    mistakes:
      - id: tested-on-training
        like: error_on_training_rows
        say: &tested-on-training
          en: You measure the error on the training rows, which flatters a flexible model. Measure it on the test rows.
          es: Mides el error en las filas de entrenamiento, lo que favorece a un modelo flexible. Mídelo en las filas de prueba.
          pt: Você mede o erro nas linhas de treino, o que favorece um modelo flexível. Meça-o nas linhas de teste.
      - id: trained-on-test
        like: error_after_fitting_all
        say:
          en: The test rows take part in your fit, so the model has seen them. Fit to `train` alone.
          es: Las filas de prueba participan en tu ajuste, así que el modelo ya las vio. Ajusta solo con `train`.
          pt: As linhas de teste participam do seu ajuste, então o modelo já as viu. Ajuste apenas com `train`.
  - name: best_degree
    kind: number
    prompt:
      en: Fitted to `TRAIN`, which degree from 0 to 7 does best on unseen rows?
      es: Ajustado a `TRAIN`, ¿qué grado de 0 a 7 funciona mejor con filas no vistas?
      pt: Ajustado a `TRAIN`, qual grau de 0 a 7 se sai melhor em linhas não vistas?
    answer: np.argmin([holdout_error(TRAIN, TEST, d) for d in range(8)])
    mistakes:
      - id: tested-on-training
        answer: np.argmin([error_on_training_rows(TRAIN, TEST, d) for d in range(8)])
        say: *tested-on-training
  - name: error_curves
    kind: figure
    points: 2
    prompt:
      en: Plot the training error and the test error against the degree, from 0 to 7, in one matplotlib figure. Label the axes and the curves.
      es: Grafica el error de entrenamiento y el de prueba frente al grado, de 0 a 7, en una figura de matplotlib. Rotula los ejes y las curvas.
      pt: Faça o gráfico do erro de treino e do de teste em função do grau, de 0 a 7, em uma figura do matplotlib. Identifique os eixos e as curvas.
    rubric:
      - points: 1
        say:
          en: Both curves are right for all eight degrees.
          es: Ambas curvas son correctas en los ocho grados.
          pt: As duas curvas estão certas nos oito graus.
      - points: 1
        say:
          en: The axes are labelled, and a legend tells the curves apart.
          es: Los ejes están rotulados y una leyenda distingue las curvas.
          pt: Os eixos estão identificados e uma legenda distingue as curvas.
