title:
  en: Will it converge?
  es: ¿Convergerá?
  pt: Vai convergir?
prompt:
  en: |
    We fit the line $\hat y = wx + b$ to the points with `X` = 1, 2, 3, 4, 5 and `Y` = 2, 4, 5, 4, 5. The errors are
    $e = wx + b - y$, and the loss is $L = \operatorname{mean}(e^2)$, with no factor ½.

    **Gradient descent** starts at $w = b = 0$. Each step $t$ works out the errors once, then moves both numbers
    downhill, scaled by the learning rate $\alpha$:

    $$w \leftarrow w - \alpha \cdot 2 \operatorname{mean}(e x), \qquad b \leftarrow b - \alpha \cdot 2 \operatorname{mean}(e)$$
  es: |
    Ajustamos la recta $\hat y = wx + b$ a los puntos con `X` = 1, 2, 3, 4, 5 e `Y` = 2, 4, 5, 4, 5. Los errores son
    $e = wx + b - y$, y la pérdida es $L = \operatorname{media}(e^2)$, sin factor ½.

    El **descenso de gradiente** parte de $w = b = 0$. Cada paso $t$ calcula los errores una sola vez y luego mueve
    ambos números cuesta abajo, en proporción a la tasa de aprendizaje $\alpha$:

    $$w \leftarrow w - \alpha \cdot 2 \operatorname{media}(e x), \qquad b \leftarrow b - \alpha \cdot 2 \operatorname{media}(e)$$
  pt: |
    Ajustamos a reta $\hat y = wx + b$ aos pontos com `X` = 1, 2, 3, 4, 5 e `Y` = 2, 4, 5, 4, 5. Os erros são
    $e = wx + b - y$, e a perda é $L = \operatorname{média}(e^2)$, sem o fator ½.

    A **descida do gradiente** parte de $w = b = 0$. Cada passo $t$ calcula os erros uma única vez e depois move os
    dois números ladeira abaixo, na proporção da taxa de aprendizado $\alpha$:

    $$w \leftarrow w - \alpha \cdot 2 \operatorname{média}(e x), \qquad b \leftarrow b - \alpha \cdot 2 \operatorname{média}(e)$$
reference: [warm_up, mistakes.gradient_descent, generators.gradient_descent, pictures.warm_up]
given: |
  import numpy as np

  X = np.array([1, 2, 3, 4, 5])
  Y = np.array([2, 4, 5, 4, 5])
pictures:
  - draw: draw_losses(ax, X, Y, [0.02, 0.1], 10)
    after: prediction
    alt:
      en: The loss over ten steps, on a logarithmic scale. At rate 0.02 it falls and levels off; at 0.1 it grows with every step.
      es: La pérdida durante diez pasos, en escala logarítmica. Con tasa 0.02 baja y se estabiliza; con 0.1 crece en cada paso.
      pt: A perda ao longo de dez passos, em escala logarítmica. Com taxa 0.02 ela cai e se estabiliza; com 0.1 cresce a cada passo.
parts:
  - name: prediction
    kind: choice
    credit: all
    prompt:
      en: |
        With $\alpha = 0.02$ the descent reaches the best line. **Before you run any code**, predict what it does with
        $\alpha = 0.1$. One step on paper will help.
      es: |
        Con $\alpha = 0.02$ el descenso llega a la mejor recta. **Antes de ejecutar código**, predice qué hace con
        $\alpha = 0.1$. Te ayudará dar un paso en papel.
      pt: |
        Com $\alpha = 0.02$ a descida chega à melhor reta. **Antes de executar qualquer código**, preveja o que ela faz
        com $\alpha = 0.1$. Dar um passo no papel ajuda.
    options:
      - id: converges
        label: {en: It converges faster, es: Converge más rápido, pt: Converge mais rápido}
      - id: slower
        label: {en: It converges more slowly, es: Converge más despacio, pt: Converge mais devagar}
      - id: diverges
        label: {en: It diverges, es: Diverge, pt: Diverge}
    answer: diverges
    mistakes:
      - id: bigger-is-faster
        answer: converges
        say:
          en: A higher rate helps only up to a point. Take one step on paper, and compare the loss before and after it.
          es: Una tasa más alta ayuda solo hasta cierto punto. Da un paso en papel y compara la pérdida antes y después.
          pt: Uma taxa mais alta só ajuda até certo ponto. Dê um passo no papel e compare a perda antes e depois.
      - id: bigger-is-slower
        answer: slower
        say:
          en: The rate multiplies each step, so these steps are five times as long. Take one on paper, and compare the loss before and after it.
          es: La tasa multiplica cada paso, así que estos pasos son cinco veces más largos. Da uno en papel y compara la pérdida antes y después.
          pt: A taxa multiplica cada passo, então estes passos são cinco vezes maiores. Dê um no papel e compare a perda antes e depois.
  - name: descend
    kind: function
    points: 2
    limits: {seconds: 2}
    prompt:
      en: |
        Write `descend(x, y, rate, steps)`. It gets two numpy vectors of equal length, takes exactly `steps` steps
        (perhaps none) and returns `(w, b)`, unrounded. Then use it to test your prediction.
      es: |
        Escribe `descend(x, y, rate, steps)`. Recibe dos vectores de numpy de igual longitud, da exactamente `steps`
        pasos (quizá ninguno) y devuelve `(w, b)`, sin redondear. Después úsala para comprobar tu predicción.
      pt: |
        Escreva `descend(x, y, rate, steps)`. Ela recebe dois vetores do numpy de mesmo tamanho, dá exatamente `steps`
        passos (talvez nenhum) e retorna `(w, b)`, sem arredondar. Depois use-a para testar sua previsão.
    examples:
      - descend(X, Y, 0.01, 1)
      - descend(X, Y, 0.01, 20)
    hidden:
      - descend(X, Y, 0.02, 50)
      - descend(X, Y, 0.02, 0)
      - descend(X, Y, 0.1, 10)
      - descend(np.array([-1.5, 0.5, 2.0]), np.array([3.0, 0.25, -2.5]), 0.05, 200)
    generate: {with: random_run, count: 8}
    mistakes:
      - id: sum-for-mean
        like: descent_on_the_sum
        say:
          en: Your gradients are sums over the points. Divide them by the number of points.
          es: Tus gradientes son sumas sobre los puntos. Divídelos entre el número de puntos.
          pt: Seus gradientes são somas sobre os pontos. Divida-os pelo número de pontos.
      - id: no-factor-two
        like: descent_without_two
        say:
          en: Your steps are half as long as they should be. The derivative of a square brings a factor 2 into both gradients.
          es: Tus pasos miden la mitad de lo que deberían. La derivada de un cuadrado aporta un factor 2 a ambos gradientes.
          pt: Seus passos têm metade do tamanho certo. A derivada de um quadrado traz um fator 2 para os dois gradientes.
      - id: uphill
        like: ascent
        say:
          en: You are walking uphill. Take the error as prediction minus `y`, and subtract the gradient.
          es: Vas cuesta arriba. Toma el error como la predicción menos `y`, y resta el gradiente.
          pt: Você está subindo a ladeira. Use como erro a previsão menos `y` e subtraia o gradiente.
      - id: b-from-new-w
        like: descent_with_b_from_new_w
        say:
          en: You update `b` with the new `w`. Work out both gradients first, then change both numbers.
          es: Actualizas `b` con el `w` nuevo. Calcula primero los dos gradientes y cambia después los dos números.
          pt: Você atualiza `b` com o `w` novo. Calcule primeiro os dois gradientes e só depois mude os dois números.
      - id: swapped
        like: descent_intercept_first
        say:
          en: You return `(b, w)`. Put the slope first.
          es: Devuelves `(b, w)`. Pon primero la pendiente.
          pt: Você retorna `(b, w)`. Coloque a inclinação primeiro.
