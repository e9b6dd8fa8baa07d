title:
  en: A computation graph
  es: Un grafo de cálculo
  pt: Um grafo de computação
prompt:
  en: |
    Libraries for deep learning describe a calculation as a graph, and feed numbers into it later. Our graphs are
    dicts, like `GRAPH`, that map a node's name to `(operation, left, right)`. The operation is `"add"`, `"subtract"`
    (left minus right) or `"multiply"`. Each operand is a number, the name of another node, or the name of a
    **placeholder**: an input that has no value until you feed it one.
  es: |
    Las bibliotecas de aprendizaje profundo describen un cálculo como un grafo y le pasan los números después. Nuestros
    grafos son diccionarios, como `GRAPH`, que asocian el nombre de un nodo con `(operación, izquierdo, derecho)`. La
    operación es `"add"` (sumar), `"subtract"` (izquierdo menos derecho) o `"multiply"` (multiplicar). Cada operando es
    un número, el nombre de otro nodo o el de un **marcador** (*placeholder*): una entrada sin valor hasta que le das uno.
  pt: |
    As bibliotecas de aprendizado profundo descrevem um cálculo como um grafo e fornecem os números depois. Nossos grafos
    são dicionários, como `GRAPH`, que associam o nome de um nó a `(operação, esquerdo, direito)`. A operação é `"add"`
    (somar), `"subtract"` (esquerdo menos direito) ou `"multiply"` (multiplicar). Cada operando é um número, o nome de
    outro nó ou o de um **marcador** (*placeholder*): uma entrada sem valor até que você forneça um.
reference: [arrays, mistakes.arrays, generators.arrays, pictures.arrays]
given: |
  GRAPH = {
      "s": ("add", "a", "b"),
      "p": ("multiply", "s", 2),
      "q": ("multiply", "s", 5),
      "out": ("add", "p", "q"),
  }
pictures:
  - draw: draw_computation(ax, GRAPH)
    alt:
      en: The placeholders a and b lead to s = a + b. From s, one arrow leads to p = s × 2 and one to q = s × 5. Both lead to out = p + q.
      es: Los marcadores a y b llevan a s = a + b. De s sale una flecha a p = s × 2 y otra a q = s × 5. Ambos llevan a out = p + q.
      pt: Os marcadores a e b levam a s = a + b. De s sai uma seta para p = s × 2 e outra para q = s × 5. Ambos levam a out = p + q.
parts:
  - name: graph_value
    kind: number
    prompt:
      en: Feed $a = 8$ and $b = 9$ into `GRAPH`, by hand. What is `out`?
      es: Pasa a mano $a = 8$ y $b = 9$ por `GRAPH`. ¿Cuánto vale `out`?
      pt: Passe à mão $a = 8$ e $b = 9$ por `GRAPH`. Quanto vale `out`?
    answer: evaluate(GRAPH, "out", dict(a=8, b=9))
    mistakes:
      - id: no-brackets
        answer: 8 + 9 * 2 + 8 + 9 * 5
        say:
          en: You multiplied only `b`. Work out the node `s` first, and pass its whole value on.
          es: Multiplicaste solo `b`. Calcula primero el nodo `s` y pasa su valor completo a los siguientes.
          pt: Você multiplicou só o `b`. Calcule primeiro o nó `s` e passe o valor inteiro adiante.
  - name: evaluate
    kind: function
    points: 3
    prompt:
      en: |
        Write `evaluate(graph, node, feed)`, which returns the value of the node or placeholder named `node`. The dict
        `feed` gives every placeholder a number or a numpy vector; vectors are combined element-wise. A graph has no
        cycles, but may list its nodes in any order. Recursion helps.
      es: |
        Escribe `evaluate(graph, node, feed)`, que devuelve el valor del nodo o marcador llamado `node`. El diccionario
        `feed` da a cada marcador un número o un vector de numpy; los vectores se combinan elemento a elemento. Un grafo
        no tiene ciclos, pero puede enumerar sus nodos en cualquier orden. La recursión ayuda.
      pt: |
        Escreva `evaluate(graph, node, feed)`, que retorna o valor do nó ou marcador chamado `node`. O dicionário `feed`
        dá a cada marcador um número ou um vetor do numpy; vetores são combinados elemento a elemento. Um grafo não tem
        ciclos, mas pode listar seus nós em qualquer ordem. A recursão ajuda.
    examples:
      - 'evaluate(GRAPH, "p", {"a": 1, "b": 3})'
      - 'evaluate({"z": ("subtract", 10, "y"), "y": ("multiply", "x", "x")}, "z", {"x": np.array([1, 2])})'
    hidden:
      - 'evaluate(GRAPH, "out", {"a": 0.5, "b": -2})'
      - 'evaluate(GRAPH, "out", {"a": np.array([1, 0, 2]), "b": np.array([3, 4, -2])})'
      - 'evaluate(GRAPH, "a", {"a": 0, "b": 6})'
      - 'evaluate({"half": ("multiply", 0.5, "gap"), "gap": ("subtract", "x", 7)}, "half", {"x": 0})'
    generate: {with: random_graph, count: 10}
    mistakes:
      - id: right-minus-left
        like: evaluate_right_to_left
        say:
          en: Your subtraction runs the wrong way. Take the left operand minus the right one.
          es: Tu resta va al revés. Toma el operando izquierdo menos el derecho.
          pt: Sua subtração está invertida. Use o operando esquerdo menos o direito.
      - id: last-node
        like: evaluate_last_node
        say:
          en: You always return the node that is listed last. Start from the one that `node` names.
          es: Siempre devuelves el último nodo de la lista. Parte del que indica `node`.
          pt: Você sempre retorna o último nó da lista. Comece pelo que `node` indica.
