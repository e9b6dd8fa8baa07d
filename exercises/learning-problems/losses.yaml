title:
  en: Three ways to be wrong
  es: Tres maneras de equivocarse
  pt: Três maneiras de errar
prompt:
  en: |
    A **loss** measures the cost of predicting $\hat y$ when the true value is $y$. The **squared loss** is $(y - \hat y)^2$, with
    no factor ½. The **absolute loss** is $|y - \hat y|$. The **0-1 loss** is 0 for an exact hit and 1 for any miss.

    Five days had the temperatures {{ ACTUAL }}. The forecasts were {{ FORECAST }}.

    Each function below gets two numpy vectors of equal length, and returns one loss per entry, as a list or an array.
  es: |
    Una **pérdida** mide el costo de predecir $\hat y$ cuando el valor real es $y$. La **pérdida cuadrática** es
    $(y - \hat y)^2$, sin factor ½. La **absoluta** es $|y - \hat y|$. La **pérdida 0-1** es 0 con un acierto exacto y 1
    con cualquier fallo.

    Cinco días tuvieron las temperaturas {{ ACTUAL }}. Los pronósticos fueron {{ FORECAST }}.

    Cada función de abajo recibe dos vectores de numpy de igual longitud y devuelve una pérdida por entrada, como lista o array.
  pt: |
    Uma **perda** mede o custo de prever $\hat y$ quando o valor real é $y$. A **perda quadrática** é $(y - \hat y)^2$, sem o
    fator ½. A **absoluta** é $|y - \hat y|$. A **perda 0-1** é 0 para um acerto exato e 1 para qualquer erro.

    Cinco dias tiveram as temperaturas {{ ACTUAL }}. As previsões foram {{ FORECAST }}.

    Cada função abaixo recebe dois vetores do numpy de mesmo tamanho e retorna uma perda por entrada, como lista ou array.
reference: [learning_problems, mistakes.learning_problems, generators.learning_problems, pictures.learning_problems]
variants: {with: draw_forecasts, count: 20}
pictures:
  - draw: draw_loss_shapes(ax)
    alt:
      en: The three losses against the error. The squared loss is a parabola, the absolute loss a V, and the 0-1 loss is flat at 1 except for an error of 0.
      es: Las tres pérdidas frente al error. La cuadrática es una parábola; la absoluta, una V, y la 0-1 vale siempre 1 salvo con error 0.
      pt: As três perdas em função do erro. A quadrática é uma parábola; a absoluta, um V; e a 0-1 vale sempre 1, exceto com erro 0.
parts:
  - name: loss_totals
    kind: array
    points: 2
    prompt:
      en: Add up each loss over the five days, by hand. List the squared, the absolute and the 0-1 total, in that order.
      es: Suma a mano cada pérdida sobre los cinco días. Escribe en una lista el total cuadrático, el absoluto y el 0-1, en ese orden.
      pt: Some à mão cada perda ao longo dos cinco dias. Escreva em uma lista o total quadrático, o absoluto e o 0-1, nessa ordem.
    answer: "[f(np.array(ACTUAL), np.array(FORECAST)).sum() for f in (squared_loss, absolute_loss, zero_one_loss)]"
    mistakes:
      - id: means
        answer: "[f(np.array(ACTUAL), np.array(FORECAST)).mean() for f in (squared_loss, absolute_loss, zero_one_loss)]"
        say:
          en: Those are the means. The question asks for the totals, so do not divide.
          es: Esas son las medias. Se piden los totales, así que no dividas.
          pt: Essas são as médias. A pergunta pede os totais, então não divida.
      - id: hits-counted
        answer: "[f(np.array(ACTUAL), np.array(FORECAST)).sum() for f in (squared_loss, absolute_loss, one_for_a_hit)]"
        say: &hits-counted
          en: Your 0-1 loss counts the hits. A loss is a cost, so it is the misses that get 1.
          es: Tu pérdida 0-1 cuenta los aciertos. Una pérdida es un costo, así que son los fallos los que valen 1.
          pt: Sua perda 0-1 conta os acertos. Uma perda é um custo, então são os erros que valem 1.
  - name: squared_loss
    kind: function
    prompt: {en: "Write `squared_loss(y, predicted)`.", es: "Escribe `squared_loss(y, predicted)`.", pt: "Escreva `squared_loss(y, predicted)`."}
    examples:
      - squared_loss(np.array([3, 0, 5]), np.array([1, 3, 5]))
    hidden:
      - squared_loss(np.array([0.5, -2.0]), np.array([0.25, 1.5]))
    generate: {with: random_predictions, count: 6}
    mistakes:
      - id: halved
        like: squared_loss_halved
        say:
          en: Some books put ½ before the square, but this exercise does not. Leave it out.
          es: Algunos libros ponen ½ delante del cuadrado, pero este ejercicio no. Quítalo.
          pt: Alguns livros põem ½ antes do quadrado, mas este exercício não. Retire-o.
      - id: averaged
        like: squared_loss_averaged
        say:
          en: You return the mean of the losses. Return one for each entry; the mean comes in the next exercise.
          es: Devuelves la media de las pérdidas. Devuelve una por entrada; la media llega en el próximo ejercicio.
          pt: Você retorna a média das perdas. Retorne uma por entrada; a média vem no próximo exercício.
  - name: absolute_loss
    kind: function
    prompt: {en: "Write `absolute_loss(y, predicted)`.", es: "Escribe `absolute_loss(y, predicted)`.", pt: "Escreva `absolute_loss(y, predicted)`."}
    examples:
      - absolute_loss(np.array([3, 0, 5]), np.array([1, 3, 5]))
    hidden:
      - absolute_loss(np.array([0.5, -2.0]), np.array([0.25, 1.5]))
    generate: {with: random_predictions, count: 6}
    mistakes:
      - id: signed
        like: signed_error
        say:
          en: Your losses keep their signs, so misses on opposite sides would cancel. Take the absolute value.
          es: Tus pérdidas conservan el signo, así que los fallos opuestos se anularían. Toma el valor absoluto.
          pt: Suas perdas mantêm o sinal, então erros opostos se cancelariam. Use o valor absoluto.
  - name: zero_one_loss
    kind: function
    prompt:
      en: Write `zero_one_loss(y, predicted)`, which returns the numbers 0 and 1. Its vectors hold class labels, either integers or strings.
      es: Escribe `zero_one_loss(y, predicted)`, que devuelve los números 0 y 1. Sus vectores contienen etiquetas de clase, que son enteros o cadenas.
      pt: Escreva `zero_one_loss(y, predicted)`, que retorna os números 0 e 1. Seus vetores contêm rótulos de classe, que são inteiros ou strings.
    examples:
      - zero_one_loss(np.array([2, 0, 1]), np.array([0, 1, 1]))
      - zero_one_loss(np.array(["cat", "dog"]), np.array(["cat", "cat"]))
    hidden:
      - zero_one_loss(np.array(["a", "b", "c", "b"]), np.array(["c", "b", "a", "a"]))
    generate: {with: random_guesses, count: 6}
    mistakes:
      - {id: hits-counted, like: one_for_a_hit, say: *hits-counted}
