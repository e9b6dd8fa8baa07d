title:
  en: A step with a slope
  es: Un escalón con pendiente
  pt: Um degrau com inclinação
prompt:
  en: |
    A perceptron's step is flat on both sides, so its derivative gives descent nothing to follow. The **sigmoid** is a
    smooth step from 0 to 1:

    $$\sigma(z) = \frac{1}{1 + e^{-z}}$$

    In this exercise `z` is a number or a numpy array of any shape, with values between −30 and 30. Results have the shape of `z`.
  es: |
    El escalón de un perceptrón es plano a ambos lados, así que su derivada no orienta al descenso. La **sigmoide** es un
    escalón suave de 0 a 1:

    $$\sigma(z) = \frac{1}{1 + e^{-z}}$$

    En este ejercicio `z` es un número o un array de numpy de cualquier forma, con valores entre −30 y 30. Los resultados tienen la forma de `z`.
  pt: |
    O degrau de um perceptron é plano dos dois lados, então sua derivada não orienta a descida. A **sigmoide** é um degrau
    suave de 0 a 1:

    $$\sigma(z) = \frac{1}{1 + e^{-z}}$$

    Neste exercício `z` é um número ou um array do numpy de qualquer formato, com valores entre −30 e 30. Os resultados têm o formato de `z`.
reference: [perceptrons, mistakes.perceptrons, generators.perceptrons, pictures.perceptrons]
forbid: [scipy]
pictures:
  - draw: draw_sigmoid(ax)
    alt:
      en: An S-shaped curve that rises from near 0 to near 1, steepest where z is 0.
      es: Una curva en forma de S que sube desde casi 0 hasta casi 1, más empinada donde z vale 0.
      pt: Uma curva em forma de S que sobe de quase 0 até quase 1, mais íngreme onde z vale 0.
parts:
  - name: sigmoid
    kind: function
    prompt:
      en: Write `sigmoid(z)`. `np.exp` works on every entry of an array.
      es: Escribe `sigmoid(z)`. `np.exp` actúa sobre cada entrada de un array.
      pt: Escreva `sigmoid(z)`. `np.exp` atua em cada entrada de um array.
    examples:
      - sigmoid(2)
      - sigmoid(np.array([[-1, 0, 1], [3, 4, 5]]))
    hidden:
      - sigmoid(-0.75)
      - sigmoid(np.array([-30.0, -8.0, 30.0]))
    generate: {with: random_sums, count: 6}
    mistakes:
      - id: mirrored
        like: sigmoid_mirrored
        say:
          en: Your curve falls instead of rising. The exponent needs its minus sign.
          es: Tu curva baja en vez de subir. Al exponente le falta el signo menos.
          pt: Sua curva desce em vez de subir. Falta o sinal de menos no expoente.
      - id: no-brackets
        like: sigmoid_without_brackets
        say:
          en: Python divides before it adds. Put the whole denominator in brackets.
          es: Python divide antes de sumar. Pon todo el denominador entre paréntesis.
          pt: O Python divide antes de somar. Coloque o denominador inteiro entre parênteses.
  - name: slope_from_output
    kind: formula
    prompt:
      en: |
        Differentiate $\sigma$ by hand. Then write $d\sigma / dz$ using only $s = \sigma(z)$, as text such as `"s ** 3 + 1"`.
        Hint: $e^{-z} = 1/s - 1$.
      es: |
        Deriva $\sigma$ a mano. Escribe después $d\sigma / dz$ usando solo $s = \sigma(z)$, como texto del estilo de `"s ** 3 + 1"`.
        Pista: $e^{-z} = 1/s - 1$.
      pt: |
        Derive $\sigma$ à mão. Depois escreva $d\sigma / dz$ usando apenas $s = \sigma(z)$, como um texto do tipo `"s ** 3 + 1"`.
        Dica: $e^{-z} = 1/s - 1$.
    variables: {s: [0.05, 0.95]}
    answer: s * (1 - s)
    mistakes:
      - id: wrong-sign
        answer: s * (s - 1)
        say:
          en: Your slope is negative, but the curve rises. The chain rule brings two minus signs; find the one that you lost.
          es: Tu pendiente es negativa, pero la curva sube. La regla de la cadena aporta dos signos menos; busca el que perdiste.
          pt: Sua inclinação é negativa, mas a curva sobe. A regra da cadeia traz dois sinais de menos; procure o que você perdeu.
      - id: no-chain-rule
        answer: -s ** 2
        say:
          en: You differentiated only the reciprocal. Multiply by the derivative of the denominator.
          es: Derivaste solo el recíproco. Multiplica por la derivada del denominador.
          pt: Você derivou só o recíproco. Multiplique pela derivada do denominador.
  - name: sigmoid_slope
    kind: function
    prompt:
      en: Write `sigmoid_slope(z)`, the derivative at `z`. Try it at 0 and at 10, and see why a unit with a large sum learns slowly.
      es: Escribe `sigmoid_slope(z)`, la derivada en `z`. Pruébala en 0 y en 10, y verás por qué una unidad con una suma grande aprende despacio.
      pt: Escreva `sigmoid_slope(z)`, a derivada em `z`. Teste em 0 e em 10 e veja por que uma unidade com soma grande aprende devagar.
    builds_on: [sigmoid]
    examples:
      - sigmoid_slope(np.array([-2, 1]))
    hidden:
      - sigmoid_slope(0)
      - sigmoid_slope(np.array([[-30.0, 0.25], [7.0, 30.0]]))
    generate: {with: random_sums, count: 6}
    mistakes:
      - id: z-for-s
        like: slope_from_z
        say:
          en: You put `z` where the formula wants $s$. Apply the sigmoid to `z` first.
          es: Pones `z` donde la fórmula pide $s$. Aplica primero la sigmoide a `z`.
          pt: Você coloca `z` onde a fórmula pede $s$. Aplique primeiro a sigmoide a `z`.
