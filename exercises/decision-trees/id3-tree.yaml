title:
  en: The whole ID3 tree
  es: El árbol ID3 completo
  pt: A árvore ID3 completa
prompt:
  en: |
    ID3 repeats that choice in each subset:

    1. If all the rows have one label, or no attribute is left, the tree is a **leaf**: the most frequent label, as a
       string. On a tie, take the one that `sorted` puts first.
    2. Otherwise take the best attribute, even if its gain is 0. For each value that it has **in these rows**, grow a
       tree from the rows with that value and the other attributes, kept in their order.

    A **node** is a dict with exactly these two keys:

    ```python
    {"attribute": "Wind", "branches": {"Weak": a_tree, "Strong": another_tree}}
    ```
  es: |
    ID3 repite esa elección en cada subconjunto:

    1. Si todas las filas tienen la misma etiqueta, o no queda ningún atributo, el árbol es una **hoja**: la etiqueta más
       frecuente, como cadena. Si hay empate, toma la que `sorted` pone primero.
    2. Si no, toma el mejor atributo, aunque su ganancia sea 0. Por cada valor que tenga **en estas filas**, haz crecer un
       árbol con las filas que tienen ese valor y los demás atributos, en su mismo orden.

    Un **nodo** es un diccionario con exactamente estas dos claves:

    ```python
    {"attribute": "Wind", "branches": {"Weak": a_tree, "Strong": another_tree}}
    ```
  pt: |
    O ID3 repete essa escolha em cada subconjunto:

    1. Se todas as linhas têm o mesmo rótulo, ou não resta nenhum atributo, a árvore é uma **folha**: o rótulo mais
       frequente, como string. Em caso de empate, use o que `sorted` coloca primeiro.
    2. Caso contrário, tome o melhor atributo, mesmo que o ganho seja 0. Para cada valor que ele tem **nestas linhas**,
       faça crescer uma árvore com as linhas que têm esse valor e os outros atributos, mantidos na mesma ordem.

    Um **nó** é um dicionário com exatamente estas duas chaves:

    ```python
    {"attribute": "Wind", "branches": {"Weak": a_tree, "Strong": another_tree}}
    ```
reference: [decision_trees, mistakes.decision_trees, generators.decision_trees, pictures.trees]
data: [play_tennis.csv]
given: |
  import csv
  from pathlib import Path

  # Tom M. Mitchell, Machine Learning (1997).
  TENNIS = list(csv.DictReader(Path("play_tennis.csv").read_text("utf-8").splitlines()))
  WEATHER = ["Outlook", "Temperature", "Humidity", "Wind"]
pictures:
  - draw: tree_diagram(ax, id3(TENNIS, WEATHER, "PlayTennis"))
    after: rainy_attribute
    alt:
      en: The tree asks for Outlook. Overcast gives Yes. Sunny asks for Humidity (High gives No, Normal gives Yes). Rain asks for Wind (Weak gives Yes, Strong gives No).
      es: El árbol pregunta por Outlook. Overcast da Yes. Sunny pregunta por Humidity (High da No, Normal da Yes). Rain pregunta por Wind (Weak da Yes, Strong da No).
      pt: A árvore pergunta por Outlook. Overcast dá Yes. Sunny pergunta por Humidity (High dá No, Normal dá Yes). Rain pergunta por Wind (Weak dá Yes, Strong dá No).
parts:
  - name: rainy_attribute
    kind: choice
    prompt:
      en: Look only at days 4, 5, 6, 10 and 14 of `TENNIS`, counted from 1. Which attribute would ID3 ask for in them? You can see it without a logarithm.
      es: Mira solo los días 4, 5, 6, 10 y 14 de `TENNIS`, contados desde 1. ¿Qué atributo elegiría ID3 en ellos? Puedes verlo sin ningún logaritmo.
      pt: Olhe só os dias 4, 5, 6, 10 e 14 de `TENNIS`, contados a partir de 1. Qual atributo o ID3 escolheria neles? Dá para ver sem nenhum logaritmo.
    options: [Outlook, Temperature, Humidity, Wind]
    answer: best_attribute([TENNIS[day - 1] for day in (4, 5, 6, 10, 14)], WEATHER, "PlayTennis")
    mistakes:
      - id: gains-of-all-rows
        answer: best_attribute(TENNIS, WEATHER[1:], "PlayTennis")
        say:
          en: That attribute does better on all 14 days than on these. Gains change in each subset, so compare them on these five days.
          es: Ese atributo funciona mejor en los 14 días que en estos. Las ganancias cambian en cada subconjunto, así que compáralas en estos cinco días.
          pt: Esse atributo se sai melhor nos 14 dias do que nestes. Os ganhos mudam em cada subconjunto, então compare-os nestes cinco dias.
  - name: id3
    kind: function
    points: 4
    builds_on: [label_entropy, information_gain, best_attribute]
    keep_arguments: true
    prompt:
      en: Write `id3(rows, attributes, target)`. It returns the tree. Rows may contradict each other, with equal attributes and different labels.
      es: Escribe `id3(rows, attributes, target)`. Devuelve el árbol. Las filas pueden contradecirse, con atributos iguales y etiquetas distintas.
      pt: Escreva `id3(rows, attributes, target)`. Ela retorna a árvore. As linhas podem se contradizer, com atributos iguais e rótulos diferentes.
    forbid: [scipy, sklearn]
    examples:
      - id3(TENNIS, [], "PlayTennis")
      - id3(TENNIS, ["Temperature", "Wind"], "PlayTennis")
    hidden:
      - id3(TENNIS, WEATHER, "PlayTennis")
      - id3(*table("apY bqY"))
      - id3(*table("apN aqY bpY bqN"))
      - id3(*table("aY aN bN bY bY cY cM cN"))
      - id3(*table("apY apN apY"))
      - id3(TENNIS, ["Temperature", "Wind"], "Outlook")
    generate: {with: id3_table, count: 10}
    mistakes:
      - id: no-majority
        like: id3_without_majority
        say:
          en: When no attribute is left, you return the first row's label. The rows may still disagree, so return the most frequent one.
          es: Cuando no quedan atributos, devuelves la etiqueta de la primera fila. Las filas aún pueden discrepar, así que devuelve la más frecuente.
          pt: Quando não restam atributos, você retorna o rótulo da primeira linha. As linhas ainda podem discordar, então retorne o mais frequente.
      - id: first-seen-tie
        like: id3_with_first_seen_ties
        say:
          en: When labels tie in a leaf, you take the one that appears first in the rows. Take the one that `sorted` puts first.
          es: Cuando las etiquetas empatan en una hoja, tomas la que aparece primero en las filas. Toma la que `sorted` pone primero.
          pt: Quando os rótulos empatam em uma folha, você usa o que aparece primeiro nas linhas. Use o que `sorted` coloca primeiro.
      - id: shared-attributes
        like: id3_sharing_attributes
        say:
          en: All the branches share one list of attributes, so what one branch removes is lost to the next. Build a new list in each node.
          es: Todas las ramas comparten una lista de atributos, y lo que quita una rama le falta a la siguiente. Crea una lista nueva en cada nodo.
          pt: Todos os ramos compartilham uma lista de atributos, e o que um ramo remove faz falta ao seguinte. Crie uma lista nova em cada nó.
  - name: classify
    kind: function
    points: 2
    prompt:
      en: Write `classify(tree, row, default)`. It follows the row's values down to a leaf and returns that label. If a node has no branch for the row's value, it returns the string `default`.
      es: Escribe `classify(tree, row, default)`. Sigue los valores de la fila hasta una hoja y devuelve esa etiqueta. Si un nodo no tiene rama para el valor de la fila, devuelve la cadena `default`.
      pt: Escreva `classify(tree, row, default)`. Ela segue os valores da linha até uma folha e retorna esse rótulo. Se um nó não tiver ramo para o valor da linha, retorna a string `default`.
    forbid: [scipy, sklearn]
    examples:
      - |
        tree = {"attribute": "Wind", "branches": {"Weak": "Yes", "Strong": "No"}}
        classify(tree, {"Wind": "Strong"}, "?"), classify(tree, {"Wind": "Gale"}, "?")
    hidden:
      - 'classify("Yes", {"Wind": "Weak"}, "No")'
      - |
        inner = {"attribute": "A", "branches": {"a": "Y", "b": {"attribute": "C", "branches": {"u": "M"}}}}
        tree = {"attribute": "B", "branches": {"p": "N", "q": inner}}
        [classify(tree, dict(zip("ABC", word)), "none") for word in ["aqu", "bqu", "bqv", "cqu", "apu"]]
    generate: {with: tree_and_row, count: 10}
    mistakes:
      - id: unseen-value
        like: classify_without_default
        say:
          en: Your code fails on a value that has no branch. Check for it at each node, and return `default`.
          es: Tu código falla con un valor que no tiene rama. Compruébalo en cada nodo y devuelve `default`.
          pt: Seu código falha com um valor que não tem ramo. Verifique isso em cada nó e retorne `default`.
      - id: one-step
        like: classify_one_step
        say:
          en: You follow one branch and return what is there, which may be another node. Keep going until you reach a string.
          es: Sigues una rama y devuelves lo que hay allí, que puede ser otro nodo. Continúa hasta llegar a una cadena.
          pt: Você segue um ramo e retorna o que há ali, que pode ser outro nó. Continue até chegar a uma string.
