title:
  en: Variance, the error of one guess
  es: La varianza, el error de una sola estimación
  pt: Variância, o erro de um único palpite
prompt:
  en: |
    A **regression tree** sorts the rows into groups and predicts one number for each group, its mean $\bar y$. The
    mean squared error of that guess is the group's **variance**:

    $$\text{var}(y) = \frac{1}{n} \sum_i (y_i - \bar y)^2$$

    We always divide by $n$, not by $n - 1$, so a single value has variance 0. Throughout this assignment, `y` is a
    non-empty 1-D numpy array of integers or floats, and functions do not round their results.
  es: |
    Un **árbol de regresión** reparte las filas en grupos y predice un número para cada grupo, su media $\bar y$. El
    error cuadrático medio de esa estimación es la **varianza** del grupo:

    $$\text{var}(y) = \frac{1}{n} \sum_i (y_i - \bar y)^2$$

    Siempre dividimos entre $n$, no entre $n - 1$, así que un solo valor tiene varianza 0. En toda esta tarea, `y` es
    un array 1-D de numpy no vacío, de enteros o floats, y las funciones no redondean sus resultados.
  pt: |
    Uma **árvore de regressão** separa as linhas em grupos e prevê um número para cada grupo, a sua média $\bar y$. O
    erro quadrático médio desse palpite é a **variância** do grupo:

    $$\text{var}(y) = \frac{1}{n} \sum_i (y_i - \bar y)^2$$

    Sempre dividimos por $n$, não por $n - 1$, então um único valor tem variância 0. Em toda esta tarefa, `y` é um
    array 1-D do numpy não vazio, de inteiros ou floats, e as funções não arredondam os resultados.
reference: [regression_trees, mistakes.regression_trees, generators.regression_trees]
variants: {with: draw_changes, count: 20}
parts:
  - name: hand_variance
    kind: number
    prompt:
      en: In five weeks a share's price had the percentage changes {{ CHANGES }} (synthetic data). Work out the variance by hand.
      es: En cinco semanas, el precio de una acción tuvo los cambios porcentuales {{ CHANGES }} (datos sintéticos). Calcula a mano la varianza.
      pt: Em cinco semanas, o preço de uma ação teve as variações percentuais {{ CHANGES }} (dados sintéticos). Calcule à mão a variância.
    answer: variance(np.array(CHANGES))
    decimals: 1
    mistakes:
      - id: sample-variance
        answer: sample_variance(np.array(CHANGES))
        say: &sample-variance
          en: You divided by $n - 1$, as for a sample's variance. Here it is a mean of squared errors, so divide by $n$.
          es: Dividiste entre $n - 1$, como en la varianza muestral. Aquí es una media de errores al cuadrado, así que divide entre $n$.
          pt: Você dividiu por $n - 1$, como na variância amostral. Aqui ela é uma média de erros ao quadrado, então divida por $n$.
      - id: standard-deviation
        answer: standard_deviation(np.array(CHANGES))
        say: &standard-deviation
          en: That is the standard deviation. The variance has no square root.
          es: Esa es la desviación estándar. La varianza no lleva raíz cuadrada.
          pt: Esse é o desvio padrão. A variância não tem raiz quadrada.
  - name: variance
    kind: function
    points: 2
    prompt:
      en: Write `variance(y)` from the formula.
      es: Escribe `variance(y)` a partir de la fórmula.
      pt: Escreva `variance(y)` a partir da fórmula.
    forbid: [np.var, np.std, np.nanvar, np.nanstd, np.cov, .var, .std, statistics]
    examples:
      - variance(np.array([1, 2, 6, 7]))
      - variance(np.array([4.5]))
    hidden:
      - variance(np.array([3, 3, 3]))
      - variance(np.array([0, 1]))
      - variance(np.array([-0.4, 1.25, 0.3, -2.0, 0.05]))
    generate: {with: some_targets, count: 10}
    mistakes:
      - {id: sample-variance, like: sample_variance, say: *sample-variance}
      - {id: standard-deviation, like: standard_deviation, say: *standard-deviation}
      - id: sum
        like: sum_of_squares
        say:
          en: You return the sum of the squares, which grows with the group. Divide by the number of values.
          es: Devuelves la suma de los cuadrados, que crece con el grupo. Divide entre el número de valores.
          pt: Você retorna a soma dos quadrados, que cresce com o grupo. Divida pelo número de valores.
  - name: variance_in_new_units
    kind: formula
    prompt:
      en: Some values have the variance `v`. Each is multiplied by `a`, and then `b` is added. Give the new variance as a formula; you may not need every letter.
      es: Unos valores tienen varianza `v`. Cada uno se multiplica por `a` y luego se le suma `b`. Da la nueva varianza como fórmula; quizá no necesites todas las letras.
      pt: Alguns valores têm variância `v`. Multiplica-se cada valor por `a` e soma-se `b` ao resultado. Dê a nova variância como fórmula; talvez você não precise de todas as letras.
    variables: {v: [0.5, 9], a: [-3, 3], b: [-5, 5]}
    answer: a ** 2 * v
    mistakes:
      - id: factor-not-squared
        answer: a * v
        say:
          en: The deviations are multiplied by `a`, but the variance is not their plain mean. Put them into the formula.
          es: Las desviaciones se multiplican por `a`, pero la varianza no es su simple media. Sustitúyelas en la fórmula.
          pt: Os desvios são multiplicados por `a`, mas a variância não é a simples média deles. Substitua-os na fórmula.
      - id: shift-kept
        answer: a ** 2 * v + b
        say:
          en: Adding `b` moves the mean too. Check what that does to each deviation from the mean.
          es: Sumar `b` también mueve la media. Mira qué le pasa entonces a cada desviación respecto de la media.
          pt: Somar `b` também desloca a média. Veja o que acontece então com cada desvio em relação à média.
