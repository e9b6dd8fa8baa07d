title:
  en: Reshape the valley
  es: Cambia la forma del valle
  pt: Mude a forma do vale
prompt:
  en: |
    The steep direction caps the rate, and the flat one then takes thousands of steps. The further the inputs lie from 0,
    the worse it gets. The cure is to **centre** them: descend on $u = x - \bar x$ instead of $x$. The mean of $u$ is 0,
    so the Hessian becomes diagonal, and slope and intercept stop pulling on each other.

    Descent then finds a line $\hat y = wu + c$, which you have to turn back into $\hat y = wx + b$.
  es: |
    La dirección empinada limita la tasa, y entonces la plana necesita miles de pasos. Cuanto más lejos de 0 estén las entradas,
    peor. El remedio es **centrarlas**: descender con $u = x - \bar x$ en lugar de $x$. La media de $u$ es 0, así que la
    hessiana se vuelve diagonal, y la pendiente y el intercepto dejan de estorbarse.

    El descenso encuentra entonces una recta $\hat y = wu + c$, que tienes que volver a escribir como $\hat y = wx + b$.
  pt: |
    A direção íngreme limita a taxa, e então a direção plana leva milhares de passos. Quanto mais longe de 0 estiverem as entradas,
    pior. O remédio é **centralizá-las**: descer com $u = x - \bar x$ no lugar de $x$. A média de $u$ é 0, então a hessiana
    fica diagonal, e a inclinação e o intercepto deixam de se atrapalhar.

    A descida encontra então uma reta $\hat y = wu + c$, que você precisa reescrever como $\hat y = wx + b$.
reference: [gradient_descent, mistakes.gradient_descent, generators.gradient_descent]
variants: {with: draw_distant_inputs, count: 12}
given: |
  import numpy as np

  FAR_X = np.array(FAR_X)
  X = np.array([1, 2, 3, 4, 5])
  Y = np.array([2, 4, 5, 4, 5])
parts:
  - name: centred_limit
    kind: number
    prompt:
      en: By hand, centre $x$ = {{ FAR_X }} and give the limit on the rate afterwards. The eigenvalues of a diagonal matrix are on its diagonal.
      es: A mano, centra $x$ = {{ FAR_X }} y calcula el nuevo límite de la tasa. Los valores propios de una matriz diagonal están en su diagonal.
      pt: À mão, centralize $x$ = {{ FAR_X }} e calcule o novo limite da taxa. Os autovalores de uma matriz diagonal estão na sua diagonal.
    answer: rate_limit(FAR_X - FAR_X.mean())
    decimals: 3
    builds_on: [rate_limit]
    mistakes:
      - id: not-centred
        answer: rate_limit(FAR_X)
        say:
          en: That is the limit before centring. Subtract the mean from each value, and build the Hessian from what is left.
          es: Ese es el límite antes de centrar. Resta la media a cada valor y construye la hessiana con lo que queda.
          pt: Esse é o limite antes de centralizar. Subtraia a média de cada valor e monte a hessiana com o que sobrar.
      - id: no-factor-two
        answer: 2 / FAR_X.var()
        say:
          en: Your Hessian lacks the factor in front of the matrix. Put it back before you read the eigenvalues.
          es: A tu hessiana le falta el factor que va delante de la matriz. Inclúyelo antes de leer los valores propios.
          pt: Falta na sua hessiana o fator que vai na frente da matriz. Inclua-o antes de ler os autovalores.
  - name: centred_descent
    kind: function
    points: 2
    prompt:
      en: |
        Write `centred_descent(x, y, rate, steps)`. It descends from $w = c = 0$ on the centred `x`, leaves `y` as it is, and
        returns `(w, b)` for the **original** `x`. The second example arrives in just 20 steps.
      es: |
        Escribe `centred_descent(x, y, rate, steps)`. Desciende desde $w = c = 0$ con `x` centrado, deja `y` como está y
        devuelve `(w, b)` para el `x` **original**. El segundo ejemplo llega en solo 20 pasos.
      pt: |
        Escreva `centred_descent(x, y, rate, steps)`. Ela desce a partir de $w = c = 0$ com `x` centralizado, deixa `y` como está
        e retorna `(w, b)` para o `x` **original**. O segundo exemplo chega em apenas 20 passos.
    builds_on: [gradient_descent]
    keep_arguments: true
    examples:
      - centred_descent(X, Y, 0.1, 1)
      - centred_descent(X, Y, 0.3, 20)
    hidden:
      - centred_descent(X + 2000, Y, 0.2, 8)
      - centred_descent(X / 2, Y, 0.2, 0)
    generate: {with: random_run, count: 8}
    mistakes:
      - id: not-centred
        like: gradient_descent
        say:
          en: You descend on `x` as it is. Subtract its mean first.
          es: Desciendes con `x` tal cual. Réstale primero su media.
          pt: Você desce com `x` como ele está. Subtraia primeiro a média dele.
      - id: not-shifted-back
        like: centred_and_left_there
        say:
          en: You return $c$, the height of the line at $\bar x$. Put $u = x - \bar x$ into $wu + c$ and collect the constant terms.
          es: Devuelves $c$, la altura de la recta en $\bar x$. Sustituye $u = x - \bar x$ en $wu + c$ y agrupa los términos constantes.
          pt: Você retorna $c$, a altura da reta em $\bar x$. Substitua $u = x - \bar x$ em $wu + c$ e junte os termos constantes.
      - id: shifted-wrong-way
        like: centred_and_shifted_again
        say:
          en: You shift the intercept the wrong way. Expand $w(x - \bar x) + c$, and watch the sign.
          es: Desplazas el intercepto en el sentido equivocado. Desarrolla $w(x - \bar x) + c$ y cuida el signo.
          pt: Você desloca o intercepto para o lado errado. Desenvolva $w(x - \bar x) + c$ e preste atenção ao sinal.
