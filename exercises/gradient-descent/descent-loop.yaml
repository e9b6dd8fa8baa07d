title:
  en: Step by step
  es: Paso a paso
  pt: Passo a passo
prompt:
  en: |
    Descent starts at $w = b = 0$. A step works out **both** derivatives at the present line, and only then moves
    against them, scaled by the learning rate $\alpha$:

    $$w \leftarrow w - \alpha \frac{\partial L}{\partial w}, \qquad b \leftarrow b - \alpha \frac{\partial L}{\partial b}$$

    The next step starts afresh from the new line. Most faults in such a loop leave the first step right, so check two.
    Your points have $x$ = {{ STEP_X }} and $y$ = {{ STEP_Y }}, and $\alpha = 0.1$.
  es: |
    El descenso parte de $w = b = 0$. Un paso calcula **las dos** derivadas en la recta actual, y solo entonces se mueve
    en sentido contrario, en proporción a la tasa de aprendizaje $\alpha$:

    $$w \leftarrow w - \alpha \frac{\partial L}{\partial w}, \qquad b \leftarrow b - \alpha \frac{\partial L}{\partial b}$$

    El paso siguiente vuelve a empezar desde la recta nueva. Muchos fallos de este bucle no se notan en el primer paso,
    así que comprueba dos. Tus puntos tienen $x$ = {{ STEP_X }} e $y$ = {{ STEP_Y }}, y $\alpha = 0.1$.
  pt: |
    A descida parte de $w = b = 0$. Um passo calcula **as duas** derivadas na reta atual e só então anda no sentido
    contrário, na proporção da taxa de aprendizado $\alpha$:

    $$w \leftarrow w - \alpha \frac{\partial L}{\partial w}, \qquad b \leftarrow b - \alpha \frac{\partial L}{\partial b}$$

    O passo seguinte recomeça da nova reta. Muitas falhas nesse laço não aparecem no primeiro passo, então confira dois.
    Seus pontos têm $x$ = {{ STEP_X }} e $y$ = {{ STEP_Y }}, e $\alpha = 0.1$.
reference: [gradient_descent, mistakes.gradient_descent, generators.gradient_descent, judges.gradient_descent]
variants: {with: draw_two_points, count: 20}
given: |
  import numpy as np

  STEP_X, STEP_Y = np.array(STEP_X), np.array(STEP_Y)
  X = np.array([1, 2, 3, 4, 5])
  Y = np.array([2, 4, 5, 4, 5])
parts:
  - name: first_step
    kind: array
    prompt:
      en: By hand, give `[w, b]` after one step.
      es: A mano, calcula `[w, b]` tras un paso.
      pt: À mão, calcule `[w, b]` após um passo.
    answer: step(STEP_X, STEP_Y, 0, 0, 0.1)
    decimals: 2
    mistakes:
      - id: uphill
        answer: ascent(STEP_X, STEP_Y, 0.1, 1)
        say:
          en: You went uphill. The derivatives are negative here, and the step subtracts them.
          es: Fuiste cuesta arriba. Aquí las derivadas son negativas, y el paso las resta.
          pt: Você subiu a ladeira. Aqui as derivadas são negativas, e o passo as subtrai.
      - id: b-from-new-w
        answer: descent_with_b_from_new_w(STEP_X, STEP_Y, 0.1, 1)
        say:
          en: Your $w$ is right, but you used it to work out $b$. Take both derivatives at the starting line.
          es: Tu $w$ está bien, pero lo usaste para calcular $b$. Evalúa las dos derivadas en la recta inicial.
          pt: Seu $w$ está certo, mas você o usou para calcular $b$. Avalie as duas derivadas na reta inicial.
      - id: half-step
        answer: descent_without_two(STEP_X, STEP_Y, 0.1, 1)
        say:
          en: Your step is half as long as it should be. Each derivative keeps the factor that comes from the square.
          es: Tu paso mide la mitad de lo que debería. Cada derivada conserva el factor que viene del cuadrado.
          pt: Seu passo tem metade do tamanho certo. Cada derivada mantém o fator que vem do quadrado.
  - name: second_step
    kind: array
    prompt:
      en: Take one more step from there, and give `[w, b]`.
      es: Da un paso más desde ahí y escribe `[w, b]`.
      pt: Dê mais um passo a partir daí e informe `[w, b]`.
    answer: step(STEP_X, STEP_Y, *first_step, 0.1)
    decimals: 2
    builds_on: [first_step]
    accept: "lambda line, expected: is_second_step(line, STEP_X, STEP_Y, 0.1, expected)"
    mistakes:
      - id: same-gradient
        answer: 2 * first_step
        say:
          en: You repeated the first move. The line has changed, so work out its errors and derivatives again.
          es: Repetiste el primer movimiento. La recta cambió, así que vuelve a calcular sus errores y derivadas.
          pt: Você repetiu o primeiro movimento. A reta mudou, então calcule de novo seus erros e derivadas.
  - name: gradient_descent
    kind: function
    points: 3
    prompt:
      en: |
        Write `gradient_descent(x, y, rate, steps)` on top of your `gradients`. It takes exactly `steps` steps (perhaps
        none), even if they lead away from the best line, and returns `(w, b)`.
      es: |
        Escribe `gradient_descent(x, y, rate, steps)` apoyándote en tu `gradients`. Da exactamente `steps` pasos (quizá
        ninguno), aunque se alejen de la mejor recta, y devuelve `(w, b)`.
      pt: |
        Escreva `gradient_descent(x, y, rate, steps)` usando sua `gradients`. Ela dá exatamente `steps` passos (talvez
        nenhum), mesmo que se afastem da melhor reta, e retorna `(w, b)`.
    builds_on: [gradients]
    examples:
      - gradient_descent(X, Y, 0.02, 1)
      - gradient_descent(X, Y, 0.02, 2)
    hidden:
      - gradient_descent(X, Y, 0.05, 0)
      - gradient_descent(X, Y, 0.1, 10)
      - gradient_descent(X, Y, 0.02, 50)
      - gradient_descent(np.array([-1.5, 0.5, 2.5]), np.array([4.0, 0.5, -1.0]), 0.01, 150)
    generate: {with: random_run, count: 8}
    mistakes:
      - id: sum-for-mean
        like: descent_on_the_sum
        say:
          en: Your steps grow with the number of points. Use the mean of the derivatives, not their sum.
          es: Tus pasos crecen con el número de puntos. Usa la media de las derivadas, no su suma.
          pt: Seus passos crescem com o número de pontos. Use a média das derivadas, não a soma.
      - id: no-factor-two
        like: descent_without_two
        say:
          en: Your steps are half as long as they should be. Call `gradients`, and multiply by `rate` alone.
          es: Tus pasos miden la mitad de lo que deberían. Llama a `gradients` y multiplica solo por `rate`.
          pt: Seus passos têm metade do tamanho certo. Chame `gradients` e multiplique só por `rate`.
      - id: uphill
        like: ascent
        say:
          en: You move along the gradient, which points uphill. Subtract it.
          es: Avanzas en el sentido del gradiente, que apunta cuesta arriba. Réstalo.
          pt: Você anda no sentido do gradiente, que aponta para cima. Subtraia-o.
      - id: b-from-new-w
        like: descent_with_b_from_new_w
        say:
          en: The derivative for `b` sees the new `w`. Get both derivatives before you change either parameter.
          es: La derivada de `b` usa el `w` nuevo. Obtén las dos derivadas antes de cambiar ningún parámetro.
          pt: A derivada de `b` usa o `w` novo. Obtenha as duas derivadas antes de mudar qualquer parâmetro.
      - id: not-reset
        like: descent_never_reset
        say:
          en: Each gradient piles up on the earlier ones. Set your totals back to 0 at the start of every step.
          es: Cada gradiente se acumula sobre los anteriores. Vuelve a poner tus acumuladores en 0 al inicio de cada paso.
          pt: Cada gradiente se acumula sobre os anteriores. Zere seus acumuladores no início de cada passo.
      - id: outside-the-loop
        like: descent_with_one_gradient
        say:
          en: Every step uses the gradient of the starting line. Move its calculation inside the loop.
          es: Todos los pasos usan el gradiente de la recta inicial. Mueve su cálculo dentro del bucle.
          pt: Todos os passos usam o gradiente da reta inicial. Mova o cálculo dele para dentro do laço.
      - id: integers
        like: descent_in_integers
        say:
          en: Your parameters lose their fractions, as they do in an integer array such as `np.array([0, 0])`. Start from floats.
          es: Tus parámetros pierden los decimales, como ocurre en un array de enteros como `np.array([0, 0])`. Parte de floats.
          pt: Seus parâmetros perdem a parte decimal, como acontece em um array de inteiros como `np.array([0, 0])`. Comece com floats.
      - id: swapped
        like: descent_intercept_first
        say:
          en: You return `(b, w)`. Put the slope first.
          es: Devuelves `(b, w)`. Pon primero la pendiente.
          pt: Você retorna `(b, w)`. Coloque a inclinação primeiro.
