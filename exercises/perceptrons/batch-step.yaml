title:
  en: One step for nine weights
  es: Un paso para nueve pesos
  pt: Um passo para nove pesos
prompt:
  en: |
    A **batch step** is the descent that you know, on all rows at once. Take both gradients at the present weights, and only
    then move both layers:

    $$W \leftarrow W - \alpha \frac{\partial L}{\partial W}, \qquad v \leftarrow v - \alpha \frac{\partial L}{\partial v}$$

    Unless the gradient is 0, a small enough step lowers the loss. The data are `GATE_X` and `XOR_Y`, and the weights start at `START_W` and `START_V`.
  es: |
    Un **paso por lotes** es el descenso que ya conoces, con todas las filas a la vez. Calcula los dos gradientes con los pesos
    actuales, y solo entonces mueve las dos capas:

    $$W \leftarrow W - \alpha \frac{\partial L}{\partial W}, \qquad v \leftarrow v - \alpha \frac{\partial L}{\partial v}$$

    Salvo que el gradiente sea 0, un paso lo bastante pequeño reduce la pérdida. Los datos son `GATE_X` y `XOR_Y`, y los pesos parten de `START_W` y `START_V`.
  pt: |
    Um **passo em lote** é a descida que você já conhece, com todas as linhas de uma vez. Calcule os dois gradientes com os pesos
    atuais e só então mova as duas camadas:

    $$W \leftarrow W - \alpha \frac{\partial L}{\partial W}, \qquad v \leftarrow v - \alpha \frac{\partial L}{\partial v}$$

    A menos que o gradiente seja 0, um passo pequeno o bastante reduz a perda. Os dados são `GATE_X` e `XOR_Y`, e os pesos partem de `START_W` e `START_V`.
reference: [perceptrons, mistakes.perceptrons, generators.perceptrons]
given: |
  import numpy as np

  GATE_X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
  XOR_Y = np.array([0, 1, 1, 0])
  START_W = np.array([[1.5, -1.0], [-2.0, 1.0], [-0.5, -1.0]])
  START_V = np.array([1.0, 2.0, -0.5])
parts:
  - name: batch_step
    kind: function
    points: 2
    prompt:
      en: Write `batch_step(X, y, W, v, rate)`. It returns the new `(W, v)`. Beware that `-=` changes an array in place.
      es: Escribe `batch_step(X, y, W, v, rate)`. Devuelve el nuevo `(W, v)`. Ten en cuenta que `-=` modifica el array original.
      pt: Escreva `batch_step(X, y, W, v, rate)`. Ela retorna o novo `(W, v)`. Lembre que `-=` altera o array original.
    builds_on: [forward, output_gradient, hidden_gradient]
    keep_arguments: true
    examples:
      - batch_step(GATE_X, XOR_Y, START_W, START_V, 5)
    hidden:
      - batch_step(GATE_X, XOR_Y, START_W, START_V, 0.01)
      - batch_step(GATE_X[1:], XOR_Y[1:], np.array([[1, 0], [-2, 3], [1, -1]]), np.array([2, -1, 1]), 2)
    generate: {with: random_step, count: 8}
    mistakes:
      - id: new-output-weights
        like: step_with_new_output_weights
        say:
          en: The hidden deltas use the `v` that you have just updated. Send the delta back through the old `v`, and update afterwards.
          es: Los deltas ocultos usan el `v` que acabas de actualizar. Propaga el delta con el `v` anterior y actualiza después.
          pt: Os deltas ocultos usam o `v` que você acabou de atualizar. Propague o delta com o `v` antigo e atualize depois.
      - id: output-layer-first
        like: step_output_layer_first
        say:
          en: You call `hidden_gradient` with the updated `v`. Get both gradients before you change any weight.
          es: Llamas a `hidden_gradient` con el `v` ya actualizado. Obtén los dos gradientes antes de cambiar ningún peso.
          pt: Você chama `hidden_gradient` com o `v` já atualizado. Obtenha os dois gradientes antes de mudar qualquer peso.
      - id: hidden-layer-first
        like: step_hidden_layer_first
        say:
          en: You call `output_gradient` with the updated `W`. Get both gradients before you change any weight.
          es: Llamas a `output_gradient` con el `W` ya actualizado. Obtén los dos gradientes antes de cambiar ningún peso.
          pt: Você chama `output_gradient` com o `W` já atualizado. Obtenha os dois gradientes antes de mudar qualquer peso.
      - id: uphill
        like: step_uphill
        say:
          en: You add the gradients, which raises the loss. Subtract them.
          es: Sumas los gradientes, y eso aumenta la pérdida. Réstalos.
          pt: Você soma os gradientes, o que aumenta a perda. Subtraia-os.
  - name: loss_drop
    kind: number
    prompt:
      en: Take one step at rate 0.01. Give the loss before it minus the loss after it, to three significant figures, in a form such as `4.56e-3`.
      es: Da un paso con tasa 0.01. Calcula la pérdida de antes menos la de después, con tres cifras significativas, en una notación como `4.56e-3`.
      pt: Dê um passo com taxa 0.01. Calcule a perda de antes menos a de depois, com três algarismos significativos, em uma notação como `4.56e-3`.
    answer: |
      after = batch_step(GATE_X, XOR_Y, START_W, START_V, 0.01)
      network_loss(GATE_X, XOR_Y, START_W, START_V) - network_loss(GATE_X, XOR_Y, *after)
    tolerance: {rel: 0.005}
    builds_on: [network_loss, batch_step]
    mistakes:
      - id: no-change
        answer: "0"
        say:
          en: The drop is small, but it is not 0. Subtract before you round, and check that the step does not overwrite the starting weights.
          es: La bajada es pequeña, pero no es 0. Resta antes de redondear y comprueba que el paso no sobrescribe los pesos iniciales.
          pt: A queda é pequena, mas não é 0. Subtraia antes de arredondar e confira se o passo não sobrescreve os pesos iniciais.
