title:
  en: Distances in many dimensions
  es: Distancias en muchas dimensiones
  pt: Distâncias em muitas dimensões
prompt:
  en: |
    The method assumes that the nearest rows are much nearer than the rest. Test that on points spread uniformly
    over the unit cube $[0, 1]^d$, where $d$ is the number of features. Call the least distance from a query to the
    rows, divided by the greatest, its **contrast**: near 0 the nearest row stands out, and at 1 it does not at all.
  es: |
    El método supone que las filas más cercanas están mucho más cerca que el resto. Ponlo a prueba con puntos
    repartidos uniformemente en el cubo unidad $[0, 1]^d$, donde $d$ es el número de características. Llamamos
    **contraste** de una consulta a su menor distancia a las filas dividida entre la mayor: cerca de 0 la fila más
    cercana destaca, y en 1 no destaca nada.
  pt: |
    O método supõe que as linhas mais próximas estão muito mais perto do que as demais. Teste isso com pontos
    espalhados uniformemente no cubo unitário $[0, 1]^d$, em que $d$ é o número de atributos. Chamamos de
    **contraste** de uma consulta a sua menor distância às linhas dividida pela maior: perto de 0 a linha mais
    próxima se destaca, e em 1 não se destaca nada.
reference: [neighbours, mistakes.neighbours, generators.neighbours, pictures.neighbours]
pictures:
  - draw: contrast_curve(ax)
    after: contrast_trend
    alt:
      en: The contrast among 200 random points rises from near 0 in one dimension to about 0.9 in a thousand.
      es: El contraste entre 200 puntos aleatorios sube desde casi 0 en una dimensión hasta cerca de 0.9 en mil.
      pt: O contraste entre 200 pontos aleatórios sobe de quase 0 em uma dimensão para cerca de 0.9 em mil.
parts:
  - name: contrast_trend
    kind: choice
    credit: attempt
    prompt:
      en: Predict before you run anything. With 200 rows, what does the contrast do as $d$ grows from 2 to 1000?
      es: Predice antes de ejecutar nada. Con 200 filas, ¿qué hace el contraste cuando $d$ crece de 2 a 1000?
      pt: Faça sua previsão antes de executar qualquer coisa. Com 200 linhas, o que acontece com o contraste quando $d$ cresce de 2 para 1000?
    options:
      - {id: falls, label: {en: It falls towards 0, es: Baja hacia 0, pt: Cai em direção a 0}}
      - {id: stays, label: {en: It stays about the same, es: Se queda más o menos igual, pt: Fica mais ou menos igual}}
      - {id: rises, label: {en: It rises towards 1, es: Sube hacia 1, pt: Sobe em direção a 1}}
    answer: rises
  - name: cube_side
    kind: formula
    prompt:
      en: A small cube inside the unit cube is to hold the share `p` of the points, on average. Give the length of its side as a formula in `p` and `d`. Then try it for 1% of the points in 100 dimensions.
      es: Un cubo pequeño dentro del cubo unidad debe contener, en promedio, la proporción `p` de los puntos. Da la longitud de su lado como una fórmula en `p` y `d`. Después pruébala con el 1 % de los puntos en 100 dimensiones.
      pt: Um cubo pequeno dentro do cubo unitário deve conter, em média, a proporção `p` dos pontos. Dê o comprimento do lado como uma fórmula em `p` e `d`. Depois experimente-a com 1% dos pontos em 100 dimensões.
    variables: {p: [0.01, 0.9], d: [1, 12]}
    answer: p ** (1 / d)
    mistakes:
      - id: volume
        answer: p ** d
        say:
          en: That is the volume of a cube whose side is `p`. Here `p` is the volume, so solve for the side.
          es: Ese es el volumen de un cubo de lado `p`. Aquí `p` es el volumen, así que despeja el lado.
          pt: Esse é o volume de um cubo de lado `p`. Aqui `p` é o volume, então isole o lado.
  - name: contrast
    kind: function
    builds_on: [distance, distances]
    prompt:
      en: Write `contrast(X, q)`. At least one row of `X` differs from `q`.
      es: Escribe `contrast(X, q)`. Al menos una fila de `X` es distinta de `q`.
      pt: Escreva `contrast(X, q)`. Pelo menos uma linha de `X` é diferente de `q`.
    forbid: [sklearn, scipy]
    examples:
      - contrast(np.array([[3, 4], [0, 1], [2, 0]]), np.array([0, 0]))
    hidden:
      - contrast(np.array([[1, 2], [4, 0]]), np.array([1, 2]))
      - contrast(np.random.default_rng(0).random((20, 50)), np.full(50, 0.5))
    generate: {with: rows_and_query, count: 6}
    mistakes:
      - id: no-root
        like: contrast_of_squares
        say:
          en: You compare squared distances. Take their roots before you divide.
          es: Comparas distancias al cuadrado. Saca sus raíces antes de dividir.
          pt: Você compara distâncias ao quadrado. Tire as raízes antes de dividir.
  - name: contrast_plot
    kind: figure
    points: 2
    prompt:
      en: For $d$ = 1, 10, 100 and 1000, draw 200 rows and a query with `np.random.default_rng().random`. Plot the contrast against $d$, with labelled axes and $d$ on a logarithmic scale.
      es: Para $d$ = 1, 10, 100 y 1000, genera 200 filas y una consulta con `np.random.default_rng().random`. Grafica el contraste frente a $d$, con ejes rotulados y $d$ en escala logarítmica.
      pt: Para $d$ = 1, 10, 100 e 1000, sorteie 200 linhas e uma consulta com `np.random.default_rng().random`. Faça o gráfico do contraste em função de $d$, com eixos rotulados e $d$ em escala logarítmica.
    rubric:
      - points: 1
        say:
          en: The plot shows a plausible contrast for each of the four values of $d$.
          es: La gráfica muestra un contraste verosímil para cada uno de los cuatro valores de $d$.
          pt: O gráfico mostra um contraste plausível para cada um dos quatro valores de $d$.
      - points: 1
        say:
          en: Both axes are labelled, and $d$ is on a logarithmic scale.
          es: Los dos ejes están rotulados, y $d$ está en escala logarítmica.
          pt: Os dois eixos estão rotulados, e $d$ está em escala logarítmica.
