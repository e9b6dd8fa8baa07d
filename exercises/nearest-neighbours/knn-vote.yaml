title:
  en: The neighbours vote
  es: Los vecinos votan
  pt: Os vizinhos votam
prompt:
  en: |
    To classify a point, give each of its `k` neighbours one vote for its own class. The class with the most votes
    wins. If classes tie, the winner is **the tied class that has the nearest member**. The share of the votes that
    a class gets estimates its probability.

    A label is a string or an integer, and there may be any number of classes.
  es: |
    Para clasificar un punto, cada uno de sus `k` vecinos da un voto a su propia clase. Gana la clase con más votos.
    Si hay empate, gana **la clase empatada que tenga el miembro más cercano**. La proporción de votos que recibe una
    clase estima su probabilidad.

    Una etiqueta es una cadena o un entero, y puede haber cualquier número de clases.
  pt: |
    Para classificar um ponto, cada um dos seus `k` vizinhos dá um voto à própria classe. Vence a classe com mais
    votos. Se houver empate, vence **a classe empatada que tiver o membro mais próximo**. A proporção dos votos que
    uma classe recebe estima a sua probabilidade.

    Um rótulo é uma string ou um inteiro, e pode haver qualquer número de classes.
reference: [neighbours, mistakes.neighbours, generators.neighbours, pictures.neighbours]
pictures:
  - draw: neighbourhoods(ax)
    alt:
      en: A query among ants and bees. The circle for k = 1 holds one ant; the circle for k = 3 holds that ant and two bees.
      es: Una consulta entre hormigas (ant) y abejas (bee). El círculo de k = 1 contiene una hormiga; el de k = 3, esa hormiga y dos abejas.
      pt: Uma consulta entre formigas (ant) e abelhas (bee). O círculo de k = 1 contém uma formiga; o de k = 3, essa formiga e duas abelhas.
parts:
  - name: when_all_vote
    kind: choice
    prompt:
      en: A table has 6 ants and 4 bees, and `k` is 10. What is predicted for a query that lies exactly on a bee?
      es: Una tabla tiene 6 hormigas y 4 abejas, y `k` vale 10. ¿Qué se predice para una consulta que cae justo sobre una abeja?
      pt: Uma tabela tem 6 formigas e 4 abelhas, e `k` vale 10. O que é previsto para uma consulta que cai exatamente sobre uma abelha?
    options:
      - {id: ant, label: {en: An ant, es: Una hormiga, pt: Uma formiga}}
      - {id: bee, label: {en: A bee, es: Una abeja, pt: Uma abelha}}
      - {id: depends, label: {en: It depends on where the other rows lie, es: Depende de dónde estén las otras filas, pt: Depende de onde estão as outras linhas}}
    answer: ant
    mistakes:
      - id: nearest-decides
        answer: bee
        say:
          en: Being nearest only breaks ties. Work out which rows vote, and count their votes.
          es: Ser el más cercano solo sirve para desempatar. Mira qué filas votan y cuenta sus votos.
          pt: Ser o mais próximo só serve para desempatar. Veja quais linhas votam e conte os votos.
  - name: vote
    kind: function
    prompt:
      en: Write `vote(labels)`. It gets a non-empty list of the neighbours' labels, nearest first, and returns the winner.
      es: Escribe `vote(labels)`. Recibe una lista no vacía con las etiquetas de los vecinos, del más cercano al más lejano, y devuelve la ganadora.
      pt: Escreva `vote(labels)`. Ela recebe uma lista não vazia com os rótulos dos vizinhos, do mais próximo ao mais distante, e retorna o vencedor.
    forbid: [sklearn, scipy]
    examples:
      - vote(["ant", "bee", "bee"])
      - vote(["fly", "bee", "ant", "ant", "bee"])
    hidden:
      - vote([7])
      - vote([2, 0, 1])
      - vote([1, -1, -1, 1])
      - vote([0, 5, 3, 5, 3, 3])
    generate: {with: some_labels, count: 10}
    mistakes:
      - id: sorted-ties
        like: vote_with_sorted_ties
        say:
          en: On a tie you pick the class that sorts first, as `np.unique` leads you to. Pick the tied class that has the nearest member.
          es: En un empate eliges la primera clase en orden alfabético o numérico, como pasa con `np.unique`. Elige la clase empatada con el miembro más cercano.
          pt: No empate você escolhe a primeira classe em ordem alfabética ou numérica, como acontece com `np.unique`. Escolha a classe empatada com o membro mais próximo.
      - id: count-returned
        like: votes_of_the_winner
        say:
          en: You return how many votes the winner has. Return its label.
          es: Devuelves cuántos votos tiene la clase ganadora. Devuelve su etiqueta.
          pt: Você retorna quantos votos a classe vencedora tem. Retorne o rótulo dela.
  - name: proportions
    kind: function
    prompt:
      en: Write `proportions(labels, classes)`. Both are lists, and `classes` names every class once. Return each class's share of the votes, from 0 to 1, in the order of `classes`.
      es: Escribe `proportions(labels, classes)`. Ambas son listas, y `classes` nombra cada clase una vez. Devuelve la proporción de votos de cada clase, de 0 a 1, en el orden de `classes`.
      pt: Escreva `proportions(labels, classes)`. As duas são listas, e `classes` cita cada classe uma vez. Retorne a proporção de votos de cada classe, de 0 a 1, na ordem de `classes`.
    forbid: [sklearn, scipy]
    examples:
      - proportions(["bee", "ant", "bee", "bee"], ["bee", "fly", "ant"])
    hidden:
      - proportions([1, 1, 1], [0, 1])
      - proportions([3, 0, 2, 3, 1], [0, 1, 2, 3])
    generate: {with: labels_and_classes, count: 8}
    mistakes:
      - id: counts
        like: votes_per_class
        say:
          en: Those are numbers of votes. Divide them by the number of neighbours, so that they add up to 1.
          es: Esos son números de votos. Divídelos entre el número de vecinos para que sumen 1.
          pt: Esses são números de votos. Divida-os pelo número de vizinhos para que somem 1.
      - id: absent-class
        like: proportions_of_present_classes
        say:
          en: You report only the classes that got votes, in sorted order. Go through `classes`, and give 0 to a class without votes.
          es: Solo das las clases que recibieron votos, y ordenadas. Recorre `classes` y asigna 0 a la clase sin votos.
          pt: Você informa só as classes que receberam votos, e ordenadas. Percorra `classes` e dê 0 à classe sem votos.
  - name: Knn
    kind: function
    points: 3
    builds_on: [distance, nearest, vote]
    prompt:
      en: |
        Put it together in a class. `Knn(k)` makes a classifier. `fit(X, y)` stores the table and the 1-D array of its
        labels, in place of any earlier ones, and returns `self`. `predict(Q)` returns a list or an array with a
        label for each row of the table `Q`.
      es: |
        Júntalo todo en una clase. `Knn(k)` crea un clasificador. `fit(X, y)` guarda la tabla y el array 1-D de sus
        etiquetas, en lugar de los anteriores, y devuelve `self`. `predict(Q)` devuelve una lista o un array con una
        etiqueta por cada fila de la tabla `Q`.
      pt: |
        Junte tudo em uma classe. `Knn(k)` cria um classificador. `fit(X, y)` guarda a tabela e o array 1-D dos seus
        rótulos, no lugar dos anteriores, e retorna `self`. `predict(Q)` retorna uma lista ou um array com um rótulo
        para cada linha da tabela `Q`.
    forbid: [sklearn, scipy]
    examples:
      - |
        X = np.array([[0, 0], [3, 0], [0, 4], [9, 9]])
        model = Knn(3).fit(X, np.array(["ant", "bee", "bee", "fly"]))
        model.predict(np.array([[0, 1], [8, 8]]))
    hidden:
      - Knn(2).fit(np.array([[0], [4], [9]]), np.array([0, 2, 1])).predict(np.array([[1], [3], [8], [2]]))
      - Knn(5).fit(np.arange(10).reshape(5, 2), np.array([0, 1, 1, 2, 1])).predict(np.array([[0.0, 1.5]]))
      - |
        first = Knn(1).fit(np.array([[0], [5]]), np.array(["ant", "bee"]))
        second = Knn(3).fit(np.array([[0], [1], [2]]), np.array(["bee", "fly", "fly"]))
        first.predict(np.array([[0], [4]])), second.predict(np.array([[0], [4]]))
      - |
        model = Knn(1).fit(np.array([[0], [5]]), np.array([0, 1]))
        model.fit(np.array([[2], [9]]), np.array([2, 3]))
        model.predict(np.array([[0], [6]]))
    generate: {with: classification, count: 10, call: "Knn(k).fit(X, y).predict(Q)"}
    mistakes:
      - id: k-ignored
        like: KnnOfOneNeighbour
        say:
          en: Your classifier always follows the single nearest row. Keep `k` in `__init__`, and let that many neighbours vote.
          es: Tu clasificador siempre sigue a la fila más cercana. Guarda `k` en `__init__` y deja que vote ese número de vecinos.
          pt: Seu classificador sempre segue a linha mais próxima. Guarde `k` em `__init__` e deixe essa quantidade de vizinhos votar.
      - id: order-lost
        like: KnnInTableOrder
        say:
          en: The labels reach the vote in the order of the table, so ties go the wrong way. Keep them nearest first.
          es: Las etiquetas llegan a la votación en el orden de la tabla, y los empates salen mal. Mantenlas del vecino más cercano al más lejano.
          pt: Os rótulos chegam à votação na ordem da tabela, e os empates saem errados. Mantenha-os do vizinho mais próximo ao mais distante.
    rubric:
      - points: 1
        say:
          en: The class calls `nearest` and `vote` instead of repeating their code, and its names say what they hold.
          es: La clase llama a `nearest` y a `vote` en vez de repetir su código, y sus nombres dicen lo que contienen.
          pt: A classe chama `nearest` e `vote` em vez de repetir o código delas, e os nomes dizem o que contêm.
