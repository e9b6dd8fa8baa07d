title:
  en: Which way is downhill?
  es: ¿Hacia dónde se baja?
  pt: Para que lado é a descida?
prompt:
  en: |
    Most models have no formula for their best parameters, so we walk downhill on the loss. A line lets us check that
    walk against the closed form. The loss is the MSE, $L = \operatorname{mean}(e^2)$ with $e = wx + b - y$ and no factor ½.

    The **gradient** is the pair $(\partial L / \partial w, \partial L / \partial b)$: how fast the loss rises when you
    nudge one parameter and hold the other. The derivative of a mean is the mean of the derivatives, so start with one point.
  es: |
    Casi ningún modelo tiene una fórmula para sus mejores parámetros, así que bajamos por la pérdida. Con una recta podemos
    contrastar ese descenso con la fórmula cerrada. La pérdida es el MSE, $L = \operatorname{media}(e^2)$ con $e = wx + b - y$ y sin factor ½.

    El **gradiente** es el par $(\partial L / \partial w, \partial L / \partial b)$: cuánto sube la pérdida al mover un poco
    un parámetro y fijar el otro. La derivada de una media es la media de las derivadas, así que empieza con un solo punto.
  pt: |
    Quase nenhum modelo tem uma fórmula para seus melhores parâmetros, então descemos pela perda. Com uma reta, podemos
    conferir essa descida com a fórmula fechada. A perda é o MSE, $L = \operatorname{média}(e^2)$ com $e = wx + b - y$ e sem o fator ½.

    O **gradiente** é o par $(\partial L / \partial w, \partial L / \partial b)$: o quanto a perda sobe ao mexer um pouco em
    um parâmetro e fixar o outro. A derivada de uma média é a média das derivadas, então comece com um único ponto.
reference: [gradient_descent, mistakes.gradient_descent, generators.gradient_descent, generators.least_squares]
variants: {with: draw_gradient_point, count: 20}
given: |
  import numpy as np

  SLOPE_X, SLOPE_Y = np.array(SLOPE_X), np.array(SLOPE_Y)
  X = np.array([1, 2, 3, 4, 5])
  Y = np.array([2, 4, 5, 4, 5])
parts:
  - name: derivative_by_w
    kind: formula
    prompt:
      en: Differentiate $(wx + b - y)^2$ with respect to $w$. Write a formula in `w`, `b`, `x` and `y` as text, such as `"3 * x * (w + y)"`.
      es: Deriva $(wx + b - y)^2$ respecto de $w$. Escribe como texto una fórmula en `w`, `b`, `x` e `y`, por ejemplo `"3 * x * (w + y)"`.
      pt: Derive $(wx + b - y)^2$ em relação a $w$. Escreva como texto uma fórmula em `w`, `b`, `x` e `y`, por exemplo `"3 * x * (w + y)"`.
    variables: {w: [-3, 3], b: [-3, 3], x: [-3, 3], y: [-3, 3]}
    answer: 2 * (w * x + b - y) * x
    mistakes:
      - id: no-factor-two
        answer: (w * x + b - y) * x
        say:
          en: That is the derivative of half the square. Look again at what the exponent contributes.
          es: Esa es la derivada de la mitad del cuadrado. Revisa qué aporta el exponente.
          pt: Essa é a derivada da metade do quadrado. Reveja o que o expoente traz para a conta.
      - id: no-chain-rule
        answer: 2 * (w * x + b - y)
        say:
          en: You stopped at the outer square. By the chain rule, multiply by the derivative of the bracket with respect to $w$.
          es: Te quedaste en el cuadrado exterior. Por la regla de la cadena, multiplica por la derivada del paréntesis respecto de $w$.
          pt: Você parou no quadrado externo. Pela regra da cadeia, multiplique pela derivada do parêntese em relação a $w$.
  - name: derivative_by_b
    kind: formula
    prompt:
      en: Now differentiate it with respect to $b$.
      es: Ahora derívalo respecto de $b$.
      pt: Agora derive em relação a $b$.
    variables: {w: [-3, 3], b: [-3, 3], x: [-3, 3], y: [-3, 3]}
    answer: 2 * (w * x + b - y)
    mistakes:
      - id: wrong-sign
        answer: 2 * (y - w * x - b)
        say:
          en: The sign is wrong. If the prediction is already too high, raising $b$ must raise the loss.
          es: El signo está mal. Si la predicción ya es demasiado alta, subir $b$ tiene que subir la pérdida.
          pt: O sinal está errado. Se a previsão já está alta demais, aumentar $b$ tem que aumentar a perda.
  - name: hand_gradient
    kind: array
    prompt:
      en: |
        By hand, average each derivative over the points with $x$ = {{ SLOPE_X }} and $y$ = {{ SLOPE_Y }}, at
        $w$ = {{ SLOPE_W }} and $b$ = {{ SLOPE_B }}. Give $[\partial L / \partial w, \partial L / \partial b]$, unrounded.
      es: |
        A mano, promedia cada derivada sobre los puntos con $x$ = {{ SLOPE_X }} e $y$ = {{ SLOPE_Y }}, en
        $w$ = {{ SLOPE_W }} y $b$ = {{ SLOPE_B }}. Da $[\partial L / \partial w, \partial L / \partial b]$, sin redondear.
      pt: |
        À mão, tire a média de cada derivada nos pontos com $x$ = {{ SLOPE_X }} e $y$ = {{ SLOPE_Y }}, em
        $w$ = {{ SLOPE_W }} e $b$ = {{ SLOPE_B }}. Informe $[\partial L / \partial w, \partial L / \partial b]$, sem arredondar.
    answer: gradients(SLOPE_X, SLOPE_Y, SLOPE_W, SLOPE_B)
    mistakes:
      - id: sum-for-mean
        answer: gradients_summed(SLOPE_X, SLOPE_Y, SLOPE_W, SLOPE_B)
        say:
          en: Those are the sums over the points. Divide each by the number of points.
          es: Esas son las sumas sobre los puntos. Divide cada una entre el número de puntos.
          pt: Essas são as somas sobre os pontos. Divida cada uma pelo número de pontos.
      - id: no-factor-two
        answer: gradients_without_two(SLOPE_X, SLOPE_Y, SLOPE_W, SLOPE_B)
        say:
          en: That is the gradient of half the MSE. Our loss has no ½ to cancel what the square contributes.
          es: Ese es el gradiente de la mitad del MSE. Nuestra pérdida no tiene un ½ que cancele lo que aporta el cuadrado.
          pt: Esse é o gradiente da metade do MSE. Nossa perda não tem um ½ que cancele o que vem do quadrado.
  - name: gradients
    kind: function
    points: 2
    prompt:
      en: |
        Write `gradients(x, y, w, b)`, which returns the two derivatives of the MSE, the one for $w$ first. Throughout this
        assignment, `x` and `y` are numpy vectors of integers or floats, of equal length and not empty, and functions do not round.
      es: |
        Escribe `gradients(x, y, w, b)`, que devuelve las dos derivadas del MSE, primero la de $w$. En toda esta tarea, `x` e `y`
        son vectores de numpy de enteros o floats, de igual longitud y no vacíos, y las funciones no redondean.
      pt: |
        Escreva `gradients(x, y, w, b)`, que retorna as duas derivadas do MSE, primeiro a de $w$. Em toda esta tarefa, `x` e `y`
        são vetores do numpy de inteiros ou floats, de mesmo tamanho e não vazios, e as funções não arredondam.
    examples:
      - gradients(X, Y, 0, 0)
      - gradients(X, Y, 1, 0.5)
    hidden:
      - gradients(X, Y, 0.6, 2.2)
      - gradients(np.array([-3]), np.array([2]), 1, 4)
    generate: {with: random_points_and_line, count: 10}
    mistakes:
      - id: sum-for-mean
        like: gradients_summed
        say:
          en: You add up over the points. The loss is a mean, so divide both derivatives by the number of points.
          es: Sumas sobre los puntos. La pérdida es una media, así que divide ambas derivadas entre el número de puntos.
          pt: Você soma sobre os pontos. A perda é uma média, então divida as duas derivadas pelo número de pontos.
      - id: no-factor-two
        like: gradients_without_two
        say:
          en: Both derivatives are half their size. Keep the factor that comes from the square.
          es: Ambas derivadas valen la mitad de lo que deberían. Conserva el factor que viene del cuadrado.
          pt: As duas derivadas têm metade do valor certo. Mantenha o fator que vem do quadrado.
      - id: wrong-sign
        like: gradients_negated
        say:
          en: Both signs are wrong. Take the error as the prediction minus `y`.
          es: Los dos signos están mal. Toma el error como la predicción menos `y`.
          pt: Os dois sinais estão errados. Use como erro a previsão menos `y`.
      - id: swapped
        like: gradients_swapped
        say:
          en: You return the derivative for $b$ first. Put the one for $w$ first.
          es: Devuelves primero la derivada de $b$. Pon primero la de $w$.
          pt: Você retorna primeiro a derivada de $b$. Coloque primeiro a de $w$.
      - id: product-of-means
        like: gradients_from_means
        say:
          en: You multiply two means. Multiply point by point, and average the products.
          es: Multiplicas dos medias. Multiplica punto por punto y promedia los productos.
          pt: Você multiplica duas médias. Multiplique ponto a ponto e tire a média dos produtos.
