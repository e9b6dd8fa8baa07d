title:
  en: Are we there yet?
  es: ¿Ya llegamos?
  pt: Já chegamos?
prompt:
  en: |
    For `X` and `Y` the best line has $w = 0.6$ and $b = 2.2$. At rate 0.02, descent gets there in 5,000 steps. In
    practice nobody knows the destination, and people stop when the loss looks flat. See how far that can be trusted.
    Your rate is {{ MY_RATE }}.
  es: |
    Para `X` e `Y` la mejor recta tiene $w = 0.6$ y $b = 2.2$. Con tasa 0.02, el descenso llega en 5000 pasos. En la
    práctica nadie conoce el destino, y se suele parar cuando la pérdida parece plana. Mira hasta qué punto eso es fiable.
    Tu tasa es {{ MY_RATE }}.
  pt: |
    Para `X` e `Y` a melhor reta tem $w = 0.6$ e $b = 2.2$. Com taxa 0.02, a descida chega lá em 5000 passos. Na prática
    ninguém conhece o destino, e costuma-se parar quando a perda parece plana. Veja até onde dá para confiar nisso.
    Sua taxa é {{ MY_RATE }}.
reference: [gradient_descent, mistakes.gradient_descent, generators.gradient_descent, pictures.gradient_descent]
variants: {with: draw_rate, count: 12}
given: |
  import numpy as np

  X = np.array([1, 2, 3, 4, 5])
  Y = np.array([2, 4, 5, 4, 5])
pictures:
  - draw: draw_valley(ax, X, Y, 0.02, 50)
    after: laggard
    alt:
      en: The contours of the loss form a long, narrow valley. Fifty steps at rate 0.02 drop into it quickly, then creep along its floor, far from the star at the minimum.
      es: Las curvas de nivel de la pérdida forman un valle largo y estrecho. Cincuenta pasos con tasa 0.02 caen rápido en él y luego avanzan despacio por el fondo, lejos de la estrella del mínimo.
      pt: As curvas de nível da perda formam um vale longo e estreito. Cinquenta passos com taxa 0.02 caem rápido nele e depois se arrastam pelo fundo, longe da estrela que marca o mínimo.
parts:
  - name: laggard
    kind: choice
    credit: attempt
    prompt:
      en: Predict before you run. After 50 steps, which parameter is further from its best value?
      es: Predice antes de ejecutar. Tras 50 pasos, ¿qué parámetro está más lejos de su mejor valor?
      pt: Preveja antes de executar. Após 50 passos, qual parâmetro está mais longe do seu melhor valor?
    options:
      - id: slope
        label: {en: The slope, es: La pendiente, pt: A inclinação}
      - id: intercept
        label: {en: The intercept, es: El intercepto, pt: O intercepto}
      - id: neither
        label: {en: Both have arrived, es: Los dos ya llegaron, pt: Os dois já chegaram}
    answer: intercept
  - name: after_fifty
    kind: array
    prompt:
      en: Run 50 steps on `X` and `Y` at your rate. Give `[w, b]`.
      es: Ejecuta 50 pasos sobre `X` e `Y` con tu tasa. Da `[w, b]`.
      pt: Execute 50 passos sobre `X` e `Y` com a sua taxa. Informe `[w, b]`.
    answer: gradient_descent(X, Y, MY_RATE, 50)
    decimals: 3
    builds_on: [gradient_descent]
    mistakes:
      - id: one-step-short
        answer: gradient_descent(X, Y, MY_RATE, 49)
        say:
          en: That is the line after 49 steps. Check how many times your loop runs.
          es: Esa es la recta tras 49 pasos. Revisa cuántas veces se repite tu bucle.
          pt: Essa é a reta após 49 passos. Confira quantas vezes seu laço roda.
  - name: after_crawl
    kind: array
    prompt:
      en: A tiny rate is safe, but is it enough? Give `[w, b]` after 5,000 steps at rate 0.001.
      es: Una tasa diminuta es segura, pero ¿basta? Da `[w, b]` tras 5000 pasos con tasa 0.001.
      pt: Uma taxa minúscula é segura, mas será suficiente? Informe `[w, b]` após 5000 passos com taxa 0.001.
    answer: gradient_descent(X, Y, 0.001, 5000)
    decimals: 3
    builds_on: [gradient_descent]
    mistakes:
      - id: assumed-arrival
        answer: fit_line(X, Y)
        say:
          en: That is where descent would end if it had time. Run exactly these steps at this rate, and see how far it gets.
          es: Ahí terminaría el descenso si tuviera tiempo. Ejecuta exactamente esos pasos con esa tasa y mira hasta dónde llega.
          pt: É aí que a descida terminaria se tivesse tempo. Execute exatamente esses passos com essa taxa e veja até onde ela vai.
  - name: loss_history
    kind: function
    points: 2
    prompt:
      en: Write `loss_history(x, y, rate, steps)`. It returns `steps + 1` numbers, the MSE at the start and after each step of the descent.
      es: Escribe `loss_history(x, y, rate, steps)`. Devuelve `steps + 1` números, el MSE al inicio y tras cada paso del descenso.
      pt: Escreva `loss_history(x, y, rate, steps)`. Ela retorna `steps + 1` números, o MSE no início e após cada passo da descida.
    builds_on: [gradients, gradient_descent]
    examples:
      - loss_history(X, Y, 0.02, 3)
    hidden:
      - loss_history(X, Y, 0.05, 0)
      - loss_history(X, Y, 0.1, 12)
    generate: {with: random_run, count: 8}
    mistakes:
      - id: no-start
        like: history_without_start
        say:
          en: The loss of the starting line is missing. Record it before the loop.
          es: Falta la pérdida de la recta inicial. Guárdala antes del bucle.
          pt: Falta a perda da reta inicial. Registre-a antes do laço.
      - id: no-end
        like: history_without_end
        say:
          en: The loss after the last step is missing. Record it once more when the loop ends.
          es: Falta la pérdida tras el último paso. Guárdala una vez más al terminar el bucle.
          pt: Falta a perda após o último passo. Registre-a mais uma vez quando o laço terminar.
      - id: b-from-new-w
        like: history_with_b_from_new_w
        say:
          en: In this loop the derivative for `b` sees the new `w`. Get both derivatives before you change either parameter.
          es: En este bucle la derivada de `b` usa el `w` nuevo. Obtén las dos derivadas antes de cambiar ningún parámetro.
          pt: Neste laço a derivada de `b` usa o `w` novo. Obtenha as duas derivadas antes de mudar qualquer parâmetro.
  - name: loss_plot
    kind: figure
    points: 2
    prompt:
      en: Plot the loss over 500 steps at rates 0.001, 0.02 and 0.08 in one matplotlib figure, with a logarithmic loss axis, axis labels and a legend.
      es: Grafica la pérdida durante 500 pasos con tasas 0.001, 0.02 y 0.08 en una figura de matplotlib, con el eje de la pérdida logarítmico, ejes rotulados y leyenda.
      pt: Faça o gráfico da perda ao longo de 500 passos com taxas 0.001, 0.02 e 0.08 em uma figura do matplotlib, com o eixo da perda logarítmico, eixos rotulados e legenda.
    rubric:
      - points: 1
        say:
          en: Three falling curves start at the same loss, and the highest rate ends lowest.
          es: Tres curvas descendentes parten de la misma pérdida, y la tasa más alta termina más abajo.
          pt: Três curvas decrescentes partem da mesma perda, e a taxa mais alta termina mais baixo.
      - points: 1
        say:
          en: The loss axis is logarithmic, both axes are labelled, and a legend names the rates.
          es: El eje de la pérdida es logarítmico, ambos ejes están rotulados y una leyenda indica las tasas.
          pt: O eixo da perda é logarítmico, os dois eixos têm rótulo e uma legenda indica as taxas.
