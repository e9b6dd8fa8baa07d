title:
  en: The speed limit
  es: El límite de velocidad
  pt: O limite de velocidade
prompt:
  en: |
    On `X` and `Y`, rate 0.02 arrives and rate 0.1 diverges. Where is the limit? The second derivatives of the MSE form the **Hessian**:

    $$H = 2 \begin{bmatrix} \operatorname{mean}(x^2) & \operatorname{mean}(x) \\ \operatorname{mean}(x) & 1 \end{bmatrix}$$

    Its two eigenvalues $\lambda$, from `np.linalg.eigvalsh(H)`, are the curvatures along and across the valley of the loss.
    In each of those directions, a step multiplies the gap to the best line by $1 - \alpha \lambda$. Descent is **stable**
    when both factors lie strictly between $-1$ and $1$.
  es: |
    Con `X` e `Y`, la tasa 0.02 llega y la tasa 0.1 diverge. ¿Dónde está el límite? Las segundas derivadas del MSE forman la **hessiana**:

    $$H = 2 \begin{bmatrix} \operatorname{media}(x^2) & \operatorname{media}(x) \\ \operatorname{media}(x) & 1 \end{bmatrix}$$

    Sus dos valores propios $\lambda$, que da `np.linalg.eigvalsh(H)`, son las curvaturas a lo largo y a lo ancho del valle de
    la pérdida. En cada una de esas direcciones, un paso multiplica la distancia a la mejor recta por $1 - \alpha \lambda$.
    El descenso es **estable** cuando ambos factores están estrictamente entre $-1$ y $1$.
  pt: |
    Com `X` e `Y`, a taxa 0.02 chega e a taxa 0.1 diverge. Onde fica o limite? As segundas derivadas do MSE formam a **hessiana**:

    $$H = 2 \begin{bmatrix} \operatorname{média}(x^2) & \operatorname{média}(x) \\ \operatorname{média}(x) & 1 \end{bmatrix}$$

    Seus dois autovalores $\lambda$, dados por `np.linalg.eigvalsh(H)`, são as curvaturas ao longo do vale da perda e na direção transversal a ele.
    Em cada uma dessas direções, um passo multiplica a distância até a melhor reta por $1 - \alpha \lambda$. A descida é
    **estável** quando os dois fatores ficam estritamente entre $-1$ e $1$.
reference:
  [gradient_descent, mistakes.gradient_descent, generators.gradient_descent, judges.gradient_descent, pictures.gradient_descent]
given: |
  import numpy as np

  X = np.array([1, 2, 3, 4, 5])
  Y = np.array([2, 4, 5, 4, 5])
pictures:
  - draw: draw_slopes_by_step(ax, X, Y, [0.02, 0.08, 0.085], 30)
    after: highest_rate
    alt:
      en: The slope over 30 steps. At rate 0.02 it moves smoothly, at 0.08 it swings less and less, and at 0.085 it swings more and more.
      es: La pendiente durante 30 pasos. Con tasa 0.02 avanza con suavidad, con 0.08 oscila cada vez menos y con 0.085 oscila cada vez más.
      pt: A inclinação ao longo de 30 passos. Com taxa 0.02 ela avança suavemente, com 0.08 oscila cada vez menos e com 0.085 oscila cada vez mais.
parts:
  - name: hand_hessian
    kind: array
    prompt:
      en: By hand, give $H$ for `X`.
      es: A mano, calcula $H$ para `X`.
      pt: À mão, calcule $H$ para `X`.
    answer: hessian(X)
    mistakes:
      - id: square-of-mean
        answer: 2 * np.outer([X.mean(), 1], [X.mean(), 1])
        say:
          en: In the top left you squared the mean. Square each value first, then average.
          es: Arriba a la izquierda elevaste la media al cuadrado. Eleva primero cada valor y promedia después.
          pt: No canto superior esquerdo você elevou a média ao quadrado. Eleve primeiro cada valor e depois tire a média.
      - id: no-factor-two
        answer: hessian(X) / 2
        say:
          en: The factor in front of the matrix is missing. It multiplies every entry.
          es: Falta el factor que va delante de la matriz. Multiplica a todas las entradas.
          pt: Falta o fator na frente da matriz. Ele multiplica todas as entradas.
  - name: curvatures
    kind: array
    prompt:
      en: Give its eigenvalues, the smaller first.
      es: Da sus valores propios, primero el menor.
      pt: Informe os autovalores dela, o menor primeiro.
    answer: np.linalg.eigvalsh(hand_hessian)
    decimals: 3
    builds_on: [hand_hessian]
    mistakes:
      - id: diagonal
        answer: np.sort(np.diag(hand_hessian))
        say:
          en: Those are the diagonal entries, which are the eigenvalues only if the other entries are 0. Use `np.linalg.eigvalsh`.
          es: Esas son las entradas de la diagonal, que solo son los valores propios si las demás valen 0. Usa `np.linalg.eigvalsh`.
          pt: Essas são as entradas da diagonal, que só são os autovalores se as demais forem 0. Use `np.linalg.eigvalsh`.
  - name: rate_limit
    kind: function
    points: 2
    prompt:
      en: |
        Solve the condition of stability, $-1 < 1 - \alpha \lambda < 1$, for $\alpha$.
        Then write `rate_limit(x)`: the number below which every positive rate is stable,
        and above which none is. `x` has at least two different values.
      es: |
        Despeja $\alpha$ de la condición de estabilidad, $-1 < 1 - \alpha \lambda < 1$.
        Después escribe `rate_limit(x)`: el número por debajo del cual toda tasa positiva es
        estable, y por encima del cual ninguna lo es. `x` tiene al menos dos valores distintos.
      pt: |
        Isole $\alpha$ na condição de estabilidade, $-1 < 1 - \alpha \lambda < 1$.
        Depois escreva `rate_limit(x)`: o número abaixo do qual toda taxa positiva é estável, e acima
        do qual nenhuma é. `x` tem ao menos dois valores diferentes.
    examples:
      - rate_limit(np.array([-2, 2]))
      - rate_limit(np.array([0, 1, 3]))
    hidden:
      - rate_limit(X)
      - rate_limit(np.array([-0.25, 0.0, 0.5]))
    generate: {with: random_inputs, count: 8}
    mistakes:
      - id: smallest-eigenvalue
        like: limit_from_smallest_eigenvalue
        say:
          en: You use the smaller eigenvalue. Both directions must be stable, so the steeper one sets the limit.
          es: Usas el valor propio menor. Las dos direcciones deben ser estables, así que el límite lo pone la más empinada.
          pt: Você usa o menor autovalor. As duas direções precisam ser estáveis, então a mais íngreme define o limite.
      - id: stops-at-zero
        like: limit_without_two
        say:
          en: At your rate the factor $1 - \alpha \lambda$ is 0. Descent may overshoot and still converge, until the factor reaches $-1$.
          es: Con tu tasa el factor $1 - \alpha \lambda$ vale 0. El descenso puede pasarse y aun así converger, hasta que el factor llega a $-1$.
          pt: Com a sua taxa o fator $1 - \alpha \lambda$ vale 0. A descida pode passar do ponto e ainda convergir, até o fator chegar a $-1$.
      - id: largest-entry
        like: limit_from_largest_entry
        say:
          en: You use the largest entry of $H$. Use its largest eigenvalue.
          es: Usas la mayor entrada de $H$. Usa su mayor valor propio.
          pt: Você usa a maior entrada de $H$. Use o maior autovalor dela.
  - name: highest_rate
    kind: number
    points: 2
    prompt:
      en: |
        Say that a rate **arrives** if, after 5,000 steps on `X` and `Y`, $w$ and $b$ round to 0.60 and 2.20. Search with your
        `gradient_descent` for the highest rate that arrives. Give three decimals or more, and round down: the number
        that you hand in must itself arrive.
      es: |
        Digamos que una tasa **llega** si, tras 5000 pasos sobre `X` e `Y`, $w$ y $b$ se redondean a 0.60 y 2.20. Busca con tu
        `gradient_descent` la tasa más alta que llega. Da tres decimales o más y redondea hacia abajo: el número que
        entregues también tiene que llegar.
      pt: |
        Digamos que uma taxa **chega** se, após 5000 passos sobre `X` e `Y`, $w$ e $b$ arredondam para 0.60 e 2.20. Procure com
        sua `gradient_descent` a taxa mais alta que chega. Dê três casas decimais ou mais e arredonde para baixo: o número
        que você entregar também precisa chegar.
    answer: "0.084478"
    accept: is_highest_rate
    tolerance: {abs: 0.00003}  # for the mistakes: the limit itself, to four decimals or more
    mistakes:
      - id: stable-but-late
        answer: rate_limit(X)
        credit: 0.5
        say:
          en: That is the edge of stability. So close to it, the swings fade too slowly to be gone in 5,000 steps. Run it, and go a little lower.
          es: Ese es el límite de la estabilidad. Tan cerca de él, las oscilaciones se apagan demasiado despacio para 5000 pasos. Ejecútalo y baja un poco.
          pt: Essa é o limite da estabilidade. Tão perto dela, as oscilações somem devagar demais para 5000 passos. Execute e desça um pouco.
      - id: over-the-edge
        answer: "0.085"
        say:
          en: That rate diverges, though slowly at first. Run all 5,000 steps on the number that you hand in.
          es: Esa tasa diverge, aunque al principio despacio. Ejecuta los 5000 pasos con el número que vas a entregar.
          pt: Essa taxa diverge, embora devagar no começo. Execute os 5000 passos com o número que você vai entregar.
      - id: coarse-search
        answer: "0.08"
        say:
          en: That rate arrives, but higher ones do too. Search on from there in steps of 0.001.
          es: Esa tasa llega, pero otras más altas también. Sigue buscando desde ahí en pasos de 0.001.
          pt: Essa taxa chega, mas outras mais altas também. Continue a busca a partir dela em passos de 0.001.
