title:
  en: How good is the tree on new weeks?
  es: ¿Qué tal predice el árbol en semanas nuevas?
  pt: Como a árvore se sai em semanas novas?
prompt:
  en: |
    `synthetic_weeks.csv` holds 25 made-up weeks in order of time. `WEEKS_X` has the weekly change of three market
    indices, and `WEEKS_Y` that of one share, all in per cent. Grow a tree on the **first 20** weeks, and test it on
    the **last 5**. Measure it with the **mean absolute error**, which has the target's own units:

    $$\text{MAE} = \frac{1}{n} \sum_i |y_i - \hat y_i|$$
  es: |
    `synthetic_weeks.csv` contiene 25 semanas inventadas, en orden temporal. `WEEKS_X` tiene el cambio semanal de tres
    índices bursátiles, y `WEEKS_Y`, el de una acción, todo en porcentaje. Haz crecer un árbol con las **primeras 20**
    semanas y pruébalo con las **últimas 5**. Mídelo con el **error absoluto medio**, que tiene las unidades del objetivo:

    $$\text{MAE} = \frac{1}{n} \sum_i |y_i - \hat y_i|$$
  pt: |
    `synthetic_weeks.csv` contém 25 semanas inventadas, em ordem cronológica. `WEEKS_X` tem a variação semanal de três
    índices da bolsa, e `WEEKS_Y`, a de uma ação, tudo em porcentagem. Faça crescer uma árvore com as **primeiras 20**
    semanas e teste-a com as **últimas 5**. Avalie-a com o **erro absoluto médio**, que tem as unidades do alvo:

    $$\text{MAE} = \frac{1}{n} \sum_i |y_i - \hat y_i|$$
reference: [regression_trees, mistakes.regression_trees, generators.regression_trees]
data: [synthetic_weeks.csv]
given: |
  WEEKS_X = np.loadtxt("synthetic_weeks.csv", delimiter=",", skiprows=1, usecols=(0, 1, 2))
  WEEKS_Y = np.loadtxt("synthetic_weeks.csv", delimiter=",", skiprows=1, usecols=3)
parts:
  - name: larger_error
    kind: choice
    credit: attempt
    prompt:
      en: Predict before you run anything. On which weeks will the tree's error be larger?
      es: Predice antes de ejecutar nada. ¿En qué semanas será mayor el error del árbol?
      pt: Faça sua previsão antes de executar qualquer coisa. Em quais semanas o erro da árvore será maior?
    options:
      - {id: training, label: {en: The first 20, es: Las primeras 20, pt: Nas primeiras 20}}
      - {id: test, label: {en: The last 5, es: Las últimas 5, pt: Nas últimas 5}}
    answer: test
  - name: mean_absolute_error
    kind: function
    prompt:
      en: Write `mean_absolute_error(y, predicted)` for two 1-D arrays of the same length.
      es: Escribe `mean_absolute_error(y, predicted)` para dos arrays 1-D de la misma longitud.
      pt: Escreva `mean_absolute_error(y, predicted)` para dois arrays 1-D do mesmo tamanho.
    forbid: [sklearn]
    examples:
      - mean_absolute_error(np.array([1, 5, 2]), np.array([3, 1, 2]))
    hidden:
      - mean_absolute_error(np.array([0.25]), np.array([-1.5]))
      - mean_absolute_error(np.array([4, -2]), np.array([4, -2]))
    generate: {with: targets_and_predictions, count: 8}
    mistakes:
      - id: errors-cancel
        like: absolute_mean_error
        say:
          en: You take the absolute value after averaging, so errors of opposite sign cancel. Take it of each error first.
          es: Tomas el valor absoluto después de promediar, y los errores de signo opuesto se cancelan. Tómalo antes, en cada error.
          pt: Você toma o valor absoluto depois da média, e os erros de sinais opostos se cancelam. Tome-o antes, em cada erro.
      - id: squared
        like: mean_squared_error
        say:
          en: That is the mean squared error. Use each error's absolute value instead of its square.
          es: Ese es el error cuadrático medio. Usa el valor absoluto de cada error en lugar de su cuadrado.
          pt: Esse é o erro quadrático médio. Use o valor absoluto de cada erro em vez do quadrado.
      - id: sum
        like: total_absolute_error
        say:
          en: You add the errors up. Divide by how many there are.
          es: Sumas los errores. Divide entre cuántos hay.
          pt: Você soma os erros. Divida pela quantidade deles.
  - name: tree_error
    kind: number
    points: 2
    builds_on: [variance, split, best_column, grow, predict, mean_absolute_error]
    prompt:
      en: Give the tree's mean absolute error on the 5 test weeks.
      es: Da el error absoluto medio del árbol en las 5 semanas de prueba.
      pt: Dê o erro absoluto médio da árvore nas 5 semanas de teste.
    answer: mean_absolute_error(WEEKS_Y[20:], predict(grow(WEEKS_X[:20], WEEKS_Y[:20]), WEEKS_X[20:]))
    decimals: 2
    mistakes:
      - id: grown-on-all
        answer: mean_absolute_error(WEEKS_Y[20:], predict(grow(WEEKS_X, WEEKS_Y), WEEKS_X[20:]))
        say:
          en: Your tree was grown on all 25 weeks, so it had seen the test. Grow it on the first 20 only.
          es: Tu árbol creció con las 25 semanas, así que ya había visto la prueba. Hazlo crecer solo con las primeras 20.
          pt: Sua árvore cresceu com as 25 semanas, então já tinha visto o teste. Faça-a crescer só com as primeiras 20.
      - id: training-error
        answer: mean_absolute_error(WEEKS_Y[:20], predict(grow(WEEKS_X[:20], WEEKS_Y[:20]), WEEKS_X[:20]))
        say:
          en: That is the error on the weeks that the tree learned from. Measure it on the last 5.
          es: Ese es el error en las semanas con las que aprendió el árbol. Mídelo en las últimas 5.
          pt: Esse é o erro nas semanas com que a árvore aprendeu. Meça-o nas últimas 5.
  - name: baseline_error
    kind: number
    builds_on: [mean_absolute_error]
    prompt:
      en: An error means little without a yardstick. Give the test error of a single leaf, which always predicts the mean of the 20 training targets.
      es: Un error dice poco sin un punto de comparación. Da el error de prueba de una sola hoja, que siempre predice la media de los 20 objetivos de entrenamiento.
      pt: Um erro diz pouco sem uma base de comparação. Dê o erro de teste de uma única folha, que sempre prevê a média dos 20 alvos de treino.
    answer: mean_absolute_error(WEEKS_Y[20:], np.full(5, WEEKS_Y[:20].mean()))
    decimals: 2
    mistakes:
      - id: test-mean
        answer: mean_absolute_error(WEEKS_Y[20:], np.full(5, WEEKS_Y[20:].mean()))
        say:
          en: You predicted the mean of the test weeks, which nobody knows in advance. Take the mean of the training weeks.
          es: Predijiste la media de las semanas de prueba, que nadie conoce de antemano. Toma la media de las de entrenamiento.
          pt: Você previu a média das semanas de teste, que ninguém conhece de antemão. Use a média das semanas de treino.
