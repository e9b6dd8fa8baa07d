title:
  en: What to study first
  es: Qué estudiar primero
  pt: O que estudar primeiro
prompt:
  en: |
    "Comes before" is a relation too. `NEEDS` maps each topic to those that you must study before it: 1 is regression,
    2 vectors, 3 neural networks, 4 derivatives, 5 matrices, 6 gradient descent and 7 functions.

    A **study order** lists every topic once, after all that it needs. To find one, keep taking any topic whose needs are
    already on your list. There are often many orders, and each of them is right.
  es: |
    «Va antes de» también es una relación. `NEEDS` asocia cada tema con los que debes estudiar antes: 1 es regresión;
    2, vectores; 3, redes neuronales; 4, derivadas; 5, matrices; 6, descenso de gradiente, y 7, funciones.

    Un **orden de estudio** enumera cada tema una vez, después de todos sus requisitos. Para hallar uno, ve tomando
    cualquier tema cuyos requisitos ya estén en tu lista. Suele haber muchos órdenes, y todos son correctos.
  pt: |
    "Vem antes de" também é uma relação. `NEEDS` associa cada tópico aos que você deve estudar antes: 1 é regressão;
    2, vetores; 3, redes neurais; 4, derivadas; 5, matrizes; 6, descida do gradiente; e 7, funções.

    Uma **ordem de estudo** lista cada tópico uma vez, depois de todos os seus pré-requisitos. Para achar uma, vá pegando
    qualquer tópico cujos pré-requisitos já estejam na sua lista. Costuma haver muitas ordens, e todas estão certas.
reference: [relations, mistakes.relations, generators.relations, judges.relations, pictures.relations]
given: |
  NEEDS = {1: [5, 4], 2: [], 3: [6], 4: [7], 5: [2], 6: [1], 7: []}
pictures:
  - draw: draw_needs(ax, NEEDS)
    alt:
      en: An arrow leads from each topic to those that need it. 1 needs 4 and 5; 3 needs 6; 4 needs 7; 5 needs 2; 6 needs 1.
      es: Una flecha va de cada tema a los que lo requieren. 1 requiere 4 y 5; 3 requiere 6; 4 requiere 7; 5 requiere 2; 6 requiere 1.
      pt: Uma seta vai de cada tópico aos que precisam dele. 1 precisa de 4 e 5; 3 precisa de 6; 4 precisa de 7; 5 precisa de 2; 6 precisa de 1.
parts:
  - name: my_order
    kind: array
    prompt:
      en: Find a study order for `NEEDS` by hand.
      es: Halla a mano un orden de estudio para `NEEDS`.
      pt: Ache à mão uma ordem de estudo para `NEEDS`.
    answer: study_order(NEEDS)
    accept: "lambda order: is_study_order(order, NEEDS)"
    mistakes:
      - id: by-number-of-needs
        answer: order_by_number_of_needs(NEEDS)
        say: &by-number-of-needs
          en: You sorted the topics by how many needs they have. What matters is which ones, so take a topic only when all of them are listed.
          es: Ordenaste los temas por cuántos requisitos tienen. Lo que importa es cuáles, así que toma un tema solo cuando todos estén ya en la lista.
          pt: Você ordenou os tópicos pela quantidade de pré-requisitos. O que importa é quais são, então só pegue um tópico quando todos já estiverem na lista.
  - name: study_order
    kind: function
    points: 3
    prompt:
      en: |
        Write `study_order(needs)`, which returns a study order as a list, or `None` if a cycle makes that impossible.
        Every topic, a number or a string, is a key of `needs`.
      es: |
        Escribe `study_order(needs)`, que devuelve un orden de estudio como lista, o `None` si un ciclo lo impide. Cada
        tema, un número o una cadena, es una clave de `needs`.
      pt: |
        Escreva `study_order(needs)`, que retorna uma ordem de estudo como lista, ou `None` se um ciclo a impedir. Cada
        tópico, um número ou uma string, é uma chave de `needs`.
    forbid: [graphlib, networkx]
    accept: is_study_order
    examples:
      - 'study_order({"a": ["c"], "b": [], "c": ["b"]})'
      - 'study_order({"a": ["b"], "b": ["a"]})'
    hidden:
      - study_order(NEEDS)
      - 'study_order({"a": []})'
      - 'study_order({"a": [], "b": ["a", "d"], "c": ["b"], "d": ["c"]})'
      - 'study_order({1: [2], 2: [3], 3: [4], 4: [5], 5: []})'
      - 'study_order({"d": ["b", "c"], "b": ["a"], "c": ["a"], "a": [], "e": []})'
    generate: {with: random_needs, count: 10}
    mistakes:
      - {id: by-number-of-needs, like: order_by_number_of_needs, say: *by-number-of-needs}
      - id: backwards
        like: order_backwards
        say:
          en: Your list runs backwards. `needs[topic]` holds what comes before the topic, so start with one that needs nothing.
          es: Tu lista va al revés. `needs[topic]` contiene lo que va antes del tema, así que empieza por uno sin requisitos.
          pt: Sua lista está ao contrário. `needs[topic]` contém o que vem antes do tópico, então comece por um sem pré-requisitos.
