title:
  en: A fair test set
  es: Un conjunto de prueba justo
  pt: Um conjunto de teste justo
prompt:
  en: |
    To judge a model, hold some rows back for a **test** and **train** it on the others. A blind cut can leave a rare
    class out of either side. A **stratified** split cuts each class by itself, so that both sides keep the classes' shares.
  es: |
    Para juzgar un modelo, reserva algunas filas para la **prueba** y **entrénalo** con las demás. Un corte a ciegas puede
    dejar a uno de los lados sin una clase rara. Una partición **estratificada** corta cada clase por separado, para que
    ambos lados conserven las proporciones de las clases.
  pt: |
    Para avaliar um modelo, reserve algumas linhas para o **teste** e **treine-o** com as demais. Um corte às cegas pode
    deixar um dos lados sem uma classe rara. Uma divisão **estratificada** corta cada classe separadamente, para que os
    dois lados mantenham as proporções das classes.
reference: [learning_problems, mistakes.learning_problems, generators.learning_problems, judges.learning_problems]
variants: {with: draw_class_sizes, count: 20}
parts:
  - name: held_out_counts
    kind: array
    prompt:
      en: Three classes have the sizes {{ CLASS_SIZES }}. A stratified split holds back a quarter of all rows. List how many of each class go to the test.
      es: Tres clases tienen los tamaños {{ CLASS_SIZES }}. Una partición estratificada reserva la cuarta parte de todas las filas. Escribe en una lista cuántas de cada clase van a la prueba.
      pt: Três classes têm os tamanhos {{ CLASS_SIZES }}. Uma divisão estratificada reserva um quarto de todas as linhas. Escreva em uma lista quantas de cada classe vão para o teste.
    answer: np.array(CLASS_SIZES) // 4
    mistakes:
      - id: equal-numbers
        answer: "[sum(CLASS_SIZES) // 12] * 3"
        say:
          en: Equal numbers change the classes' shares. Take the same fraction of each class.
          es: Con cantidades iguales cambian las proporciones de las clases. Toma la misma fracción de cada clase.
          pt: Quantidades iguais mudam as proporções das classes. Pegue a mesma fração de cada classe.
  - name: stratified_split
    kind: function
    points: 3
    prompt:
      en: |
        Write `stratified_split(labels, k)`, which holds back exactly $1/k$ of each class. `labels` is a numpy vector of
        integers or strings, $k \ge 2$, and every class's size is a multiple of $k$. Return `(train, test)`: two lists or
        arrays of integer row indices, counted from 0, with each row in exactly one of them. Any choice of rows, in any
        order, is right.
      es: |
        Escribe `stratified_split(labels, k)`, que reserva exactamente $1/k$ de cada clase. `labels` es un vector de numpy
        de enteros o cadenas, $k \ge 2$, y el tamaño de cada clase es múltiplo de $k$. Devuelve `(train, test)`: dos listas
        o arrays de índices enteros de fila, contados desde 0, con cada fila en exactamente uno de ellos. Vale cualquier
        elección de filas, en cualquier orden.
      pt: |
        Escreva `stratified_split(labels, k)`, que reserva exatamente $1/k$ de cada classe. `labels` é um vetor do numpy de
        inteiros ou strings, $k \ge 2$, e o tamanho de cada classe é múltiplo de $k$. Retorne `(train, test)`: duas listas
        ou arrays de índices inteiros de linha, contados a partir de 0, com cada linha em exatamente um deles. Vale qualquer
        escolha de linhas, em qualquer ordem.
    forbid: [sklearn]
    accept: is_stratified
    examples:
      - stratified_split(np.array([0, 0, 0, 0, 0, 0, 1, 1, 1]), 3)
      - stratified_split(np.array(["b", "a", "b", "a"]), 2)
    hidden:
      - stratified_split(np.array([7, 7, 7, 7]), 4)
      - stratified_split(np.array(["cat", "dog", "cat", "eel"] * 4), 4)
      - stratified_split(np.repeat([5, -1, 2], [70, 25, 5]), 5)
    generate: {with: random_labels, count: 10}
    mistakes:
      - id: cut-at-the-end
        like: split_off_the_end
        say: &shares-not-kept
          en: You cut the rows without looking at their labels, so the classes' shares are not kept. Gather each class's rows, and cut those.
          es: Cortas las filas sin mirar sus etiquetas, así que no se conservan las proporciones. Reúne las filas de cada clase y corta cada grupo.
          pt: Você corta as linhas sem olhar os rótulos, então as proporções não são mantidas. Reúna as linhas de cada classe e corte cada grupo.
      - {id: cut-at-the-start, like: split_off_the_start, say: *shares-not-kept}
      # A mistake is known by its outputs, so each usual way to shuffle needs its own line.
      - id: shuffled-numpy-start
        like: after_shuffling(np.random.permutation, split_off_the_start)
        say: &shuffled-blindly
          en: You shuffle all the rows together, which keeps the classes' shares only on average. Gather each class's rows, and cut those.
          es: Barajas todas las filas juntas, y así las proporciones solo se conservan en promedio. Reúne las filas de cada clase y corta cada grupo.
          pt: Você embaralha todas as linhas juntas, o que só mantém as proporções em média. Reúna as linhas de cada classe e corte cada grupo.
      - {id: shuffled-numpy-end, like: "after_shuffling(np.random.permutation, split_off_the_end)", say: *shuffled-blindly}
      - {id: shuffled-random-start, like: "after_shuffling(shuffled_by_random, split_off_the_start)", say: *shuffled-blindly}
      - {id: shuffled-random-end, like: "after_shuffling(shuffled_by_random, split_off_the_end)", say: *shuffled-blindly}
      - {id: shuffled-generator-start, like: "after_shuffling(shuffled_by_generator(None), split_off_the_start)", say: *shuffled-blindly}
      - {id: shuffled-generator-end, like: "after_shuffling(shuffled_by_generator(None), split_off_the_end)", say: *shuffled-blindly}
      - {id: shuffled-seed-0-start, like: "after_shuffling(shuffled_by_generator(0), split_off_the_start)", say: *shuffled-blindly}
      - {id: shuffled-seed-0-end, like: "after_shuffling(shuffled_by_generator(0), split_off_the_end)", say: *shuffled-blindly}
      - {id: shuffled-seed-42-start, like: "after_shuffling(shuffled_by_generator(42), split_off_the_start)", say: *shuffled-blindly}
      - {id: shuffled-seed-42-end, like: "after_shuffling(shuffled_by_generator(42), split_off_the_end)", say: *shuffled-blindly}
      - id: test-rows-in-training
        like: split_training_on_all
        say:
          en: Your test rows are training rows too, so the test would reward memory. Take them out of `train`.
          es: Tus filas de prueba son también de entrenamiento, así que la prueba premiaría la memoria. Sácalas de `train`.
          pt: Suas linhas de teste também são de treino, então o teste premiaria a memorização. Tire-as de `train`.
