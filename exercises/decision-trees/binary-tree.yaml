title:
  en: A binary tree on the purest value
  es: Un árbol binario con el valor más puro
  pt: Uma árvore binária com o valor mais puro
prompt:
  en: |
    A **binary** tree asks yes-or-no questions, such as "is Wind equal to Weak?". A pair (attribute, value) is a
    **candidate** if some of the rows have that value and some do not. The **purest** candidate is the one whose
    matching rows have the least entropy of labels; the other rows do not count.

    On a tie, the attribute that is earliest in `attributes` wins, and within it the value that `sorted` puts first.
  es: |
    Un árbol **binario** hace preguntas de sí o no, como «¿Wind es igual a Weak?». Un par (atributo, valor) es
    **candidato** si algunas filas tienen ese valor y otras no. El candidato **más puro** es aquel para el que
    las filas con ese valor tienen la menor entropía de etiquetas; las demás filas no cuentan.

    Si hay empate, gana el atributo que va antes en `attributes` y, dentro de él, el valor que `sorted` pone primero.
  pt: |
    Uma árvore **binária** faz perguntas de sim ou não, como "Wind é igual a Weak?". Um par (atributo, valor) é
    **candidato** se algumas linhas têm esse valor e outras não. O candidato **mais puro** é aquele para o qual
    as linhas que têm esse valor têm a menor entropia de rótulos; as outras linhas não contam.

    Em caso de empate, vence o atributo que vem antes em `attributes` e, dentro dele, o valor que `sorted` coloca primeiro.
reference: [decision_trees, mistakes.decision_trees, generators.decision_trees]
data: [play_tennis.csv]
given: |
  import csv
  from pathlib import Path

  # Tom M. Mitchell, Machine Learning (1997).
  TENNIS = list(csv.DictReader(Path("play_tennis.csv").read_text("utf-8").splitlines()))
  WEATHER = ["Outlook", "Temperature", "Humidity", "Wind"]
parts:
  - name: second_question
    kind: choice
    prompt:
      en: Leave out days 3, 7, 12 and 13 of `TENNIS`, counted from 1. Find by hand the purest value among the other ten days.
      es: Deja fuera los días 3, 7, 12 y 13 de `TENNIS`, contados desde 1. Halla a mano el valor más puro entre los otros diez días.
      pt: Deixe de lado os dias 3, 7, 12 e 13 de `TENNIS`, contados a partir de 1. Encontre à mão o valor mais puro entre os outros dez dias.
    options: [Sunny, Overcast, Rain, Hot, Mild, Cool, High, Normal, Weak, Strong]
    answer: purest_value([row for day, row in enumerate(TENNIS, 1) if day not in (3, 7, 12, 13)], WEATHER, "PlayTennis")[1]
    mistakes:
      - id: most-yes
        answer: Normal
        say:
          en: That value has the greatest share of Yes, but purity does not favour a class. Count both labels for every value, however few its days.
          es: Ese valor tiene la mayor proporción de Yes, pero la pureza no favorece a ninguna clase. Cuenta las dos etiquetas en cada valor, por pocos días que tenga.
          pt: Esse valor tem a maior proporção de Yes, mas a pureza não favorece nenhuma classe. Conte os dois rótulos em cada valor, mesmo que ele tenha poucos dias.
  - name: purest_value
    kind: function
    points: 2
    builds_on: [label_entropy]
    prompt:
      en: Write `purest_value(rows, attributes, target)`. It returns the pair `(attribute, value)`, or `None` if there is no candidate.
      es: Escribe `purest_value(rows, attributes, target)`. Devuelve el par `(atributo, valor)`, o `None` si no hay ningún candidato.
      pt: Escreva `purest_value(rows, attributes, target)`. Ela retorna o par `(atributo, valor)`, ou `None` se não houver candidato.
    forbid: [scipy, sklearn]
    examples:
      - purest_value(TENNIS, ["Wind", "Humidity"], "PlayTennis")
      - purest_value(TENNIS[:2], ["Outlook", "Humidity"], "PlayTennis")
    hidden:
      - purest_value(TENNIS, WEATHER, "PlayTennis")
      - purest_value(*table("cpY bpN aqY aqN"))
      - purest_value(*table("apY apN aqY aqN"))
      - purest_value(table("apY bqN")[0], ["B", "A"], "y")
      # Many tied values, so that the order of a set does not pass by luck.
      - purest_value(*table("mY lN kY jN iY hN gY fN eY dN cY bN"))
      - purest_value(*table("zY yN xY wN nY vN uY tN sY rN qY pN"))
      - purest_value(*table("9Y 8N 7Y 6N 5Y 0N 4Y 3N 2Y 1N"))
    generate: {with: binary_table, count: 8}
    mistakes:
      - id: most-mixed
        like: most_mixed_value
        say:
          en: You pick the greatest entropy, as you did with the gain. The purest value has the least.
          es: Eliges la mayor entropía, como hacías con la ganancia. El valor más puro tiene la menor.
          pt: Você escolhe a maior entropia, como fazia com o ganho. O valor mais puro tem a menor.
      - id: splits-nothing
        like: purest_value_of_any_rows
        say:
          en: You allow a value that every row has. It splits nothing, and the tree would never end, so skip it.
          es: Admites un valor que tienen todas las filas. No divide nada y el árbol nunca terminaría, así que descártalo.
          pt: Você aceita um valor que todas as linhas têm. Ele não divide nada e a árvore nunca terminaria, então descarte-o.
  - name: binary_tree
    kind: function
    points: 3
    builds_on: [label_entropy, purest_value]
    prompt:
      en: |
        Write `binary_tree(rows, attributes, target)`. If the rows have one label, or there is no candidate, return a
        leaf as in ID3. Otherwise ask for the purest value, and return a node with the four keys of the example:
        `"equal"` is the tree of the matching rows, and `"other"` that of the rest. Both sides keep all the attributes.
      es: |
        Escribe `binary_tree(rows, attributes, target)`. Si las filas tienen una sola etiqueta, o no hay candidato, devuelve
        una hoja como en ID3. Si no, pregunta por el valor más puro y devuelve un nodo con las cuatro claves del ejemplo:
        `"equal"` es el árbol de las filas que tienen ese valor, y `"other"`, el del resto. Los dos lados conservan todos los atributos.
      pt: |
        Escreva `binary_tree(rows, attributes, target)`. Se as linhas têm um só rótulo, ou não há candidato, retorne uma
        folha como no ID3. Caso contrário, pergunte pelo valor mais puro e retorne um nó com as quatro chaves do exemplo:
        `"equal"` é a árvore das linhas que têm esse valor, e `"other"`, a das demais. Os dois lados mantêm todos os atributos.
    forbid: [scipy, sklearn]
    examples:
      - binary_tree(TENNIS, ["Temperature"], "PlayTennis")
    hidden:
      - binary_tree(TENNIS, WEATHER, "PlayTennis")
      - binary_tree(*table("apY bqY"))
      - binary_tree(*table("apY apN"))
      - binary_tree(*table("apN aqY bpY bqN"))
      - binary_tree(*table("cY aN bM cY"))
    generate: {with: binary_table, count: 8}
    mistakes:
      - id: attribute-used-once
        like: binary_tree_using_attributes_once
        say:
          en: You drop an attribute once it is asked, as in ID3. Here one question settles only one of its values, so keep it.
          es: Descartas un atributo tras preguntarlo, como en ID3. Aquí una pregunta solo resuelve uno de sus valores, así que consérvalo.
          pt: Você descarta um atributo depois de perguntá-lo, como no ID3. Aqui uma pergunta só resolve um dos valores dele, então mantenha-o.
