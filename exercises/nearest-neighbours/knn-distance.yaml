title:
  en: How far apart are two examples?
  es: ¿A qué distancia están dos ejemplos?
  pt: Qual é a distância entre dois exemplos?
prompt:
  en: |
    The method of **k nearest neighbours** predicts from the examples most like the new one. An example is a
    point with one coordinate per feature, and "alike" means a small **Euclidean distance**:

    $$d(a, b) = \sqrt{\sum_j (a_j - b_j)^2}$$

    Throughout this assignment, a point is a 1-D numpy array of integers or floats, with one or more features. A
    table `X` is a 2-D array with a row per example. Functions do not round their results.
  es: |
    El método de los **k vecinos más cercanos** predice a partir de los ejemplos más parecidos al nuevo. Un ejemplo
    es un punto con una coordenada por característica, y «parecido» significa a poca **distancia euclidiana**:

    $$d(a, b) = \sqrt{\sum_j (a_j - b_j)^2}$$

    En toda esta tarea, un punto es un array 1-D de numpy, de enteros o floats, con una o más características. Una
    tabla `X` es un array 2-D con una fila por ejemplo. Las funciones no redondean sus resultados.
  pt: |
    O método dos **k vizinhos mais próximos** prevê a partir dos exemplos mais parecidos com o novo. Um exemplo é um
    ponto com uma coordenada por atributo, e "parecido" quer dizer a uma pequena **distância euclidiana**:

    $$d(a, b) = \sqrt{\sum_j (a_j - b_j)^2}$$

    Em toda esta tarefa, um ponto é um array 1-D do numpy, de inteiros ou floats, com um ou mais atributos. Uma
    tabela `X` é um array 2-D com uma linha por exemplo. As funções não arredondam os resultados.
reference: [neighbours, mistakes.neighbours, generators.neighbours]
variants: {with: draw_two_points, count: 20}
parts:
  - name: hand_distance
    kind: number
    prompt:
      en: Work out by hand the distance between {{ POINT_A }} and {{ POINT_B }}.
      es: Calcula a mano la distancia entre {{ POINT_A }} y {{ POINT_B }}.
      pt: Calcule à mão a distância entre {{ POINT_A }} e {{ POINT_B }}.
    answer: distance(np.array(POINT_A), np.array(POINT_B))
    decimals: 2
    mistakes:
      - id: no-root
        answer: squared_distance(np.array(POINT_A), np.array(POINT_B))
        say: &no-root
          en: That is the square of the distance. Take the square root of the sum.
          es: Eso es el cuadrado de la distancia. Saca la raíz cuadrada de la suma.
          pt: Isso é o quadrado da distância. Tire a raiz quadrada da soma.
      - id: manhattan
        answer: manhattan_distance(np.array(POINT_A), np.array(POINT_B))
        say: &manhattan
          en: You added the sizes of the differences, which is the Manhattan distance. Add their squares, and take one root at the end.
          es: Sumaste los valores absolutos de las diferencias, que es la distancia Manhattan. Suma sus cuadrados y saca una sola raíz al final.
          pt: Você somou os módulos das diferenças, o que dá a distância de Manhattan. Some os quadrados e tire uma única raiz no final.
  - name: distance
    kind: function
    points: 2
    prompt:
      en: Write `distance(a, b)` for two points with the same number of features.
      es: Escribe `distance(a, b)` para dos puntos con el mismo número de características.
      pt: Escreva `distance(a, b)` para dois pontos com o mesmo número de atributos.
    forbid: &shortcuts [np.linalg.norm, np.linalg.vector_norm, np.hypot, math.dist, math.hypot, scipy, sklearn]
    examples:
      - distance(np.array([0, 0]), np.array([3, 4]))
      - distance(np.array([1, 5, 2]), np.array([3, 2, 8]))
    hidden:
      - distance(np.array([2.5, -1.0]), np.array([2.5, -1.0]))
      - distance(np.array([0.1, 0.2, -0.7]), np.array([0.3, -0.1, 0.05]))
      - distance(np.arange(12), np.arange(12)[::-1])
    generate: {with: two_points, count: 10}
    mistakes:
      - {id: no-root, like: squared_distance, say: *no-root}
      - {id: manhattan, like: manhattan_distance, say: *manhattan}
      - id: two-features
        like: distance_in_two_features
        say:
          en: You use only the first two features. A point can have any number of them, so sum over all.
          es: Solo usas las dos primeras características. Un punto puede tener cualquier cantidad, así que suma sobre todas.
          pt: Você usa só os dois primeiros atributos. Um ponto pode ter qualquer quantidade deles, então some sobre todos.
      - id: last-feature-dropped
        like: distance_without_last_feature
        say:
          en: You leave out the last feature. These points hold no label at their end, so go through their whole length.
          es: Omites la última característica. Estos puntos no llevan una etiqueta al final, así que recórrelos enteros.
          pt: Você deixa de fora o último atributo. Estes pontos não trazem um rótulo no final, então percorra-os por inteiro.
  - name: distances
    kind: function
    builds_on: [distance]
    prompt:
      en: Write `distances(X, q)`. It returns a 1-D array with the distance from each row of `X` to the point `q`, in the order of the rows.
      es: Escribe `distances(X, q)`. Devuelve un array 1-D con la distancia de cada fila de `X` al punto `q`, en el orden de las filas.
      pt: Escreva `distances(X, q)`. Ela retorna um array 1-D com a distância de cada linha de `X` ao ponto `q`, na ordem das linhas.
    forbid: *shortcuts
    examples:
      - distances(np.array([[4, 5], [1, 1], [1, 3]]), np.array([1, 1]))
    hidden:
      - distances(np.array([[0.5, 2.0, -1.5]]), np.array([1, 0, 1]))
      - distances(np.array([[1, 2], [7, -3]]), np.array([0.5, 0.25]))
    generate: {with: rows_and_query, count: 8}
    mistakes:
      - id: wrong-axis
        like: distances_down_columns
        say:
          en: You sum down the columns and get a number per feature. Sum along each row, with `axis=1`.
          es: Sumas por columnas y obtienes un número por característica. Suma a lo largo de cada fila, con `axis=1`.
          pt: Você soma por colunas e obtém um número por atributo. Some ao longo de cada linha, com `axis=1`.
      - id: one-total
        like: distances_as_one_total
        say:
          en: You sum the whole table into one number. Give the sum an `axis`, so that each row keeps its own distance.
          es: Sumas toda la tabla en un solo número. Indica un `axis` en la suma para que cada fila conserve su distancia.
          pt: Você soma a tabela inteira em um só número. Informe um `axis` na soma para que cada linha tenha a sua distância.
