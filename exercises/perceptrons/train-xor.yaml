title:
  en: Learn XOR
  es: Aprende XOR
  pt: Aprenda XOR
prompt:
  en: |
    Now repeat the step until the network has **converged**, which here means that its loss is below a goal. Sigmoids have gentle
    slopes, so the rate can be far higher than for a line. Unlike a line's loss, this one has flat places where descent
    can get stuck, so the starting weights matter and the loop needs a limit.
  es: |
    Ahora repite el paso hasta que la red **converja**, que aquí significa que su pérdida quede por debajo de una meta. Las sigmoides
    tienen pendientes suaves, así que la tasa puede ser mucho mayor que con una recta. A diferencia de la pérdida de una recta, esta
    tiene zonas planas donde el descenso puede atascarse, así que los pesos iniciales importan y el bucle necesita un límite.
  pt: |
    Agora repita o passo até a rede **convergir**, o que aqui significa ter a perda abaixo de uma meta. Sigmoides têm inclinações
    suaves, então a taxa pode ser bem maior do que com uma reta. Ao contrário da perda de uma reta, esta tem regiões planas onde a
    descida pode empacar, então os pesos iniciais importam e o laço precisa de um limite.
reference: [perceptrons, mistakes.perceptrons, generators.perceptrons, pictures.perceptrons]
given: |
  import numpy as np

  GATE_X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
  XOR_Y = np.array([0, 1, 1, 0])
  START_W = np.array([[1.5, -1.0], [-2.0, 1.0], [-0.5, -1.0]])
  START_V = np.array([1.0, 2.0, -0.5])
pictures:
  - draw: draw_regions(ax, GATE_X, XOR_Y, *train(GATE_X, XOR_Y, START_W, START_V, 5, 0.005, 2000))
    after: xor_outputs
    alt:
      en: The trained network answers 1 in two shaded corners, around (0, 1) and (1, 0). A diagonal band between them holds (0, 0) and (1, 1).
      es: La red entrenada responde 1 en dos esquinas sombreadas, alrededor de (0, 1) y (1, 0). Entre ellas, una franja diagonal contiene (0, 0) y (1, 1).
      pt: A rede treinada responde 1 em dois cantos sombreados, em torno de (0, 1) e (1, 0). Entre eles, uma faixa diagonal contém (0, 0) e (1, 1).
parts:
  - name: train
    kind: function
    points: 2
    prompt:
      en: |
        Write `train(X, y, W, v, rate, goal, max_steps)`. **Before** each batch step, look at the loss, and stop if it is below
        `goal`. Take at most `max_steps` steps. Return the final `(W, v)`.
      es: |
        Escribe `train(X, y, W, v, rate, goal, max_steps)`. **Antes** de cada paso, mira la pérdida y detente si es menor que
        `goal`. Da como máximo `max_steps` pasos. Devuelve el `(W, v)` final.
      pt: |
        Escreva `train(X, y, W, v, rate, goal, max_steps)`. **Antes** de cada passo, olhe a perda e pare se ela for menor que
        `goal`. Dê no máximo `max_steps` passos. Retorne o `(W, v)` final.
    builds_on: [network_loss, batch_step]
    keep_arguments: true
    examples:
      - train(GATE_X, XOR_Y, START_W, START_V, 5, 0.01, 3)
      - train(GATE_X, XOR_Y, START_W, START_V, 5, 0.115, 30)
    hidden:
      - train(GATE_X, XOR_Y, START_W, START_V, 5, 0.2, 10)
      - train(GATE_X, XOR_Y, START_W, START_V, 5, 0.01, 0)
      - train(GATE_X, np.array([0, 0, 0, 1]), np.zeros((3, 2)), np.zeros(3), 2, 0.125, 4)
      - train(GATE_X, np.array([0, 1, 1, 1]), START_W, START_V, 8, 0.05, 100)
    generate: {with: random_training, count: 6}
    mistakes:
      - id: ignores-goal
        like: train_past_the_goal
        say:
          en: You always take `max_steps` steps. Leave the loop as soon as the loss is below `goal`.
          es: Siempre das `max_steps` pasos. Sal del bucle en cuanto la pérdida sea menor que `goal`.
          pt: Você sempre dá `max_steps` passos. Saia do laço assim que a perda for menor que `goal`.
      - id: steps-before-looking
        like: train_stepping_before_looking
        say:
          en: You take a step even when the starting weights meet the goal. Look at the loss first.
          es: Das un paso incluso cuando los pesos iniciales ya cumplen la meta. Mira primero la pérdida.
          pt: Você dá um passo mesmo quando os pesos iniciais já atingem a meta. Olhe a perda primeiro.
      - id: one-step
        like: train_from_the_start_each_time
        say:
          en: Your weights are only one step from the start. Feed each step's result into the next, and return after the loop.
          es: Tus pesos están a un solo paso del inicio. Pasa el resultado de cada paso al siguiente y devuelve al terminar el bucle.
          pt: Seus pesos estão a um único passo do início. Passe o resultado de cada passo ao seguinte e retorne depois do laço.
  - name: xor_outputs
    kind: array
    prompt:
      en: |
        Train on `GATE_X` and `XOR_Y` from `START_W` and `START_V`, at rate 5 with goal 0.005 and at most 2,000 steps. Give the four
        outputs before the threshold. Check that `classify` now gives XOR.
      es: |
        Entrena con `GATE_X` y `XOR_Y` desde `START_W` y `START_V`, con tasa 5, meta 0.005 y como máximo 2000 pasos. Da las cuatro
        salidas antes del umbral. Comprueba que `classify` da ahora XOR.
      pt: |
        Treine com `GATE_X` e `XOR_Y` a partir de `START_W` e `START_V`, com taxa 5, meta 0.005 e no máximo 2000 passos. Informe as
        quatro saídas antes do limiar. Confira que `classify` agora dá XOR.
    answer: forward(GATE_X, *train(GATE_X, XOR_Y, START_W, START_V, 5, 0.005, 2000))[1]
    decimals: 3
    builds_on: [train]
    mistakes:
      - id: classes
        answer: XOR_Y
        say:
          en: Those are the classes. Give the outputs of `forward`, which only approach them.
          es: Esas son las clases. Da las salidas de `forward`, que solo se les acercan.
          pt: Essas são as classes. Informe as saídas de `forward`, que apenas se aproximam delas.
      - id: untrained
        answer: forward(GATE_X, START_W, START_V)[1]
        say:
          en: Those are the outputs at the start. Pass the weights that `train` returns to `forward`.
          es: Esas son las salidas del inicio. Pasa a `forward` los pesos que devuelve `train`.
          pt: Essas são as saídas do início. Passe para `forward` os pesos que `train` retorna.
  - name: from_zeros
    kind: choice
    credit: attempt
    prompt:
      en: Predict, then try it. For a line we started at 0. What does the same training do if all nine weights start at 0?
      es: Predice y luego pruébalo. Con la recta partíamos de 0. ¿Qué hace el mismo entrenamiento si los nueve pesos parten de 0?
      pt: Preveja e depois teste. Com a reta partíamos de 0. O que o mesmo treino faz se os nove pesos partirem de 0?
    options:
      - id: learns
        label: {en: It learns XOR as well, es: También aprende XOR, pt: Também aprende XOR}
      - id: stuck
        label: {en: The weights never move, es: Los pesos no se mueven nunca, pt: Os pesos nunca se movem}
      - id: diverges
        label: {en: It diverges, es: Diverge, pt: Diverge}
    answer: stuck
    mistakes:
      - id: zero-is-fine
        answer: learns
        say:
          en: Hidden units that start alike get the same gradient and stay alike. Print both gradients at this start.
          es: Las unidades ocultas que empiezan iguales reciben el mismo gradiente y siguen iguales. Imprime los dos gradientes en ese inicio.
          pt: Unidades ocultas que começam iguais recebem o mesmo gradiente e continuam iguais. Imprima os dois gradientes nesse início.
