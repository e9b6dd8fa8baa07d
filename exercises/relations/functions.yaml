title:
  en: Is it a function?
  es: ¿Es una función?
  pt: É uma função?
prompt:
  en: |
    A **relation** from a domain to a codomain is any set of pairs $(x, y)$, with $x$ from the first and $y$ from the
    second. It is a **function** if every $x$ of the domain stands in exactly one pair. A classifier must be one: each
    input gets a label, and only one.
  es: |
    Una **relación** de un dominio en un codominio es cualquier conjunto de pares $(x, y)$, con $x$ del primero e $y$
    del segundo. Es una **función** si cada $x$ del dominio aparece en exactamente un par. Un clasificador tiene que
    serlo: cada entrada recibe una etiqueta, y solo una.
  pt: |
    Uma **relação** de um domínio em um contradomínio é qualquer conjunto de pares $(x, y)$, com $x$ do primeiro e $y$
    do segundo. Ela é uma **função** se cada $x$ do domínio aparece em exatamente um par. Um classificador precisa ser
    uma: cada entrada recebe um rótulo, e apenas um.
reference: [relations, mistakes.relations, generators.relations]
parts:
  - name: which_are_functions
    kind: choice
    several: true
    prompt:
      en: Which of these relations from $\{1, 2, 3\}$ to $\{a, b, c\}$ are functions?
      es: ¿Cuáles de estas relaciones de $\{1, 2, 3\}$ en $\{a, b, c\}$ son funciones?
      pt: Quais destas relações de $\{1, 2, 3\}$ em $\{a, b, c\}$ são funções?
    options:
      - {id: R1, label: "(1, a), (3, b)"}
      - {id: R2, label: "(1, c), (2, a), (3, b)"}
      - {id: R3, label: "(1, a), (2, b), (2, c), (3, a)"}
      - {id: R4, label: "(1, b), (2, b), (3, b)"}
      - {id: R5, label: "(1, a), (1, b), (3, c)"}
    answer: [R2, R4]
    mistakes:
      - id: input-left-out
        answer: [R1, R2, R4]
        say: &input-left-out
          en: You allow an input that has no output. Check that every member of the domain appears.
          es: Admites una entrada que no tiene salida. Comprueba que aparezcan todos los miembros del dominio.
          pt: Você admite uma entrada que não tem saída. Verifique se todos os membros do domínio aparecem.
      - id: two-outputs
        answer: [R2, R3, R4]
        say: &two-outputs
          en: You allow an input that has two outputs. Count the pairs in which each input stands.
          es: Admites una entrada que tiene dos salidas. Cuenta los pares en que aparece cada entrada.
          pt: Você admite uma entrada que tem duas saídas. Conte os pares em que cada entrada aparece.
      - id: shared-output
        answer: [R2]
        say:
          en: Different inputs may share an output. Look only at the first member of each pair.
          es: Entradas distintas pueden compartir una salida. Fíjate solo en el primer miembro de cada par.
          pt: Entradas diferentes podem compartilhar uma saída. Olhe apenas para o primeiro membro de cada par.
  - name: is_function
    kind: function
    points: 2
    prompt:
      en: Write `is_function(pairs, domain)`, which returns `True` or `False`. `pairs` is a list of different tuples `(x, y)`, perhaps empty, and `domain` is a set that holds every `x`.
      es: Escribe `is_function(pairs, domain)`, que devuelve `True` o `False`. `pairs` es una lista de tuplas `(x, y)` distintas, quizá vacía, y `domain` es un conjunto que contiene todas las `x`.
      pt: Escreva `is_function(pairs, domain)`, que retorna `True` ou `False`. `pairs` é uma lista de tuplas `(x, y)` distintas, talvez vazia, e `domain` é um conjunto que contém todos os `x`.
    examples:
      - is_function([(1, "a"), (2, "b")], {1, 2})
      - is_function([(1, "a"), (1, "b")], {1, 2})
    hidden:
      - is_function([], {1})
      - is_function([("y", 0), ("x", 0)], {"x", "y"})
      - is_function([(1, "a"), (2, "b"), (1, "c")], {1, 2})
      - is_function([(1, "a"), (2, "b")], {1, 2, 3})
    generate: {with: random_relation, count: 12}
    mistakes:
      - {id: input-left-out, like: has_at_most_one_image, say: *input-left-out}
      - {id: two-outputs, like: has_at_least_one_image, say: *two-outputs}
