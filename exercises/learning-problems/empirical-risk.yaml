title:
  en: Empirical risk
  es: Riesgo empírico
  pt: Risco empírico
prompt:
  en: |
    The **empirical risk** of a model $h$ is its mean loss on the data that you have:

    $$R(h) = \frac{1}{n} \sum_{i=1}^{n} \ell(y_i, h(x_i))$$

    To learn is to pick the model with the lowest risk, so the choice of loss changes what is learnt. Try that on the
    simplest models, which always predict one constant. Your waits for a bus on five days, in minutes, were {{ WAITS }}.
  es: |
    El **riesgo empírico** de un modelo $h$ es su pérdida media sobre los datos que tienes:

    $$R(h) = \frac{1}{n} \sum_{i=1}^{n} \ell(y_i, h(x_i))$$

    Aprender es elegir el modelo de menor riesgo, así que la pérdida elegida cambia lo que se aprende. Pruébalo con los
    modelos más simples, que siempre predicen una constante. Tus esperas del autobús en cinco días, en minutos, fueron {{ WAITS }}.
  pt: |
    O **risco empírico** de um modelo $h$ é sua perda média sobre os dados que você tem:

    $$R(h) = \frac{1}{n} \sum_{i=1}^{n} \ell(y_i, h(x_i))$$

    Aprender é escolher o modelo de menor risco, então a perda escolhida muda o que se aprende. Teste isso com os modelos
    mais simples, que sempre preveem uma constante. Suas esperas pelo ônibus em cinco dias, em minutos, foram {{ WAITS }}.
reference: [learning_problems, mistakes.learning_problems, generators.learning_problems]
variants: {with: draw_waits, count: 20}
parts:
  - name: risk_of_ten
    kind: number
    prompt:
      en: Under the absolute loss, what is the risk of always predicting 10 minutes?
      es: Con la pérdida absoluta, ¿cuál es el riesgo de predecir siempre 10 minutos?
      pt: Com a perda absoluta, qual é o risco de prever sempre 10 minutos?
    answer: np.mean(absolute_loss(np.array(WAITS), 10))
    decimals: 1
    mistakes:
      - id: sum-for-mean
        answer: np.sum(absolute_loss(np.array(WAITS), 10))
        say: &sum-for-mean
          en: That is the total loss. Divide it by the number of rows.
          es: Esa es la pérdida total. Divídela entre el número de filas.
          pt: Essa é a perda total. Divida-a pelo número de linhas.
      - id: errors-cancel
        answer: np.mean(WAITS) - 10
        say:
          en: You let misses on opposite sides cancel. Take each absolute value before you average.
          es: Dejaste que los fallos opuestos se anularan. Toma cada valor absoluto antes de promediar.
          pt: Você deixou os erros opostos se cancelarem. Tome cada valor absoluto antes de tirar a média.
  - name: best_constants
    kind: array
    points: 2
    prompt:
      en: Which constant has the lowest risk under the squared loss, and which under the absolute loss? List the two in that order. Both are whole numbers, so you can search with your code.
      es: ¿Qué constante tiene el menor riesgo con la pérdida cuadrática, y cuál con la absoluta? Escribe las dos en una lista, en ese orden. Ambas son enteras, así que puedes buscarlas con tu código.
      pt: Qual constante tem o menor risco com a perda quadrática, e qual com a absoluta? Escreva as duas em uma lista, nessa ordem. Ambas são inteiras, então você pode procurá-las com seu código.
    answer: "[np.mean(WAITS), np.median(WAITS)]"
    mistakes:
      - id: same-for-both
        answer: "[np.mean(WAITS), np.mean(WAITS)]"
        say:
          en: The long wait does not pull as hard under the absolute loss. Work out that risk for some smaller constants.
          es: La espera larga no tira con tanta fuerza bajo la pérdida absoluta. Calcula ese riesgo para algunas constantes menores.
          pt: A espera longa não puxa com tanta força sob a perda absoluta. Calcule esse risco para algumas constantes menores.
  - name: empirical_risk
    kind: function
    points: 2
    prompt:
      en: |
        Write `empirical_risk(loss, model, x, y)`, which returns one number, unrounded. `x` and `y` are numpy vectors.
        `model(x)` gives the predictions, and `loss(y, predicted)` their losses. Both work on single entries too. A loss
        need not be symmetric.
      es: |
        Escribe `empirical_risk(loss, model, x, y)`, que devuelve un número, sin redondear. `x` e `y` son vectores de
        numpy. `model(x)` da las predicciones, y `loss(y, predicted)`, sus pérdidas. Ambas funcionan también con entradas
        sueltas. Una pérdida no tiene por qué ser simétrica.
      pt: |
        Escreva `empirical_risk(loss, model, x, y)`, que retorna um número, sem arredondar. `x` e `y` são vetores do numpy.
        `model(x)` dá as previsões, e `loss(y, predicted)`, as perdas delas. Ambas funcionam também com entradas
        isoladas. Uma perda não precisa ser simétrica.
    examples:
      - "empirical_risk(lambda y, p: (y - p) ** 2, lambda x: 2 * x, np.array([1, 2, 3]), np.array([2, 5, 4]))"
      - "empirical_risk(lambda y, p: np.maximum(y - p, 0), lambda x: x + 1, np.array([1, 2]), np.array([5, 2]))"
    hidden:
      - "empirical_risk(lambda y, p: 1 * (y != p), lambda x: x % 3, np.array([3, 4, 5, 6]), np.array([0, 2, 2, 2]))"
      - "empirical_risk(lambda y, p: abs(y - p) / y, lambda x: x / 4, np.array([3.0]), np.array([2.5]))"
    generate:
      with: random_sample
      count: 6
      call: "empirical_risk(lambda y, p: abs(y - p), lambda x: w * x, x, y)"
    mistakes:
      - {id: sum-for-mean, like: risk_as_sum, say: *sum-for-mean}
      - id: arguments-swapped
        like: risk_arguments_swapped
        say:
          en: You pass the predictions to the loss first. The true values come first.
          es: Pasas primero las predicciones a la pérdida. Los valores verdaderos van primero.
          pt: Você passa primeiro as previsões para a perda. Os valores verdadeiros vêm primeiro.
      - id: always-squared
        like: risk_always_squared
        say:
          en: You always use the squared loss. Call the `loss` that you are given.
          es: Siempre usas la pérdida cuadrática. Llama a la función `loss` que recibes.
          pt: Você sempre usa a perda quadrática. Chame a função `loss` que você recebe.
