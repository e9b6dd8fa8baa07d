title:
  en: Operations on sets
  es: Operaciones con conjuntos
  pt: Operações com conjuntos
prompt:
  en: |
    A set has no order and no repeats. The **union** $A \cup B$ holds what is in at least one of two sets, the
    **intersection** $A \cap B$ what is in both, and the **difference** $A \setminus B$ what is in $A$ but not in $B$.
    Python writes them `a | b`, `a & b` and `a - b`.

    Of eight readers, numbered 1 to 8, the set $L$ liked a post: {{ LIKED }}. The set $S$ shared it: {{ SHARED }}.
  es: |
    Un conjunto no tiene orden ni repeticiones. La **unión** $A \cup B$ contiene lo que está en al menos uno de dos
    conjuntos; la **intersección** $A \cap B$, lo que está en ambos, y la **diferencia** $A \setminus B$, lo que está
    en $A$ pero no en $B$. En Python se escriben `a | b`, `a & b` y `a - b`.

    De ocho lectores, numerados del 1 al 8, al conjunto $L$ le gustó una publicación: {{ LIKED }}. El conjunto $S$ la
    compartió: {{ SHARED }}.
  pt: |
    Um conjunto não tem ordem nem repetições. A **união** $A \cup B$ contém o que está em pelo menos um de dois
    conjuntos; a **interseção** $A \cap B$, o que está em ambos; e a **diferença** $A \setminus B$, o que está em $A$
    mas não em $B$. Em Python, escreve-se `a | b`, `a & b` e `a - b`.

    De oito leitores, numerados de 1 a 8, o conjunto $L$ curtiu uma publicação: {{ LIKED }}. O conjunto $S$ a
    compartilhou: {{ SHARED }}.
reference: [relations, mistakes.relations, generators.relations]
variants: {with: draw_sets, count: 20}
parts:
  - name: liked_or_shared
    kind: choice
    several: true
    prompt: {en: 'Who is in $L \cup S$?', es: '¿Quiénes están en $L \cup S$?', pt: 'Quem está em $L \cup S$?'}
    options: &readers [1, 2, 3, 4, 5, 6, 7, 8]
    answer: set(LIKED) | set(SHARED)
    mistakes:
      - id: exclusive-or
        answer: set(LIKED) ^ set(SHARED)
        say:
          en: You left out those who did both. They are in at least one of the sets, so they belong to the union.
          es: Dejaste fuera a quienes hicieron ambas cosas. Están en al menos uno de los conjuntos, así que pertenecen a la unión.
          pt: Você deixou de fora quem fez as duas coisas. Eles estão em pelo menos um dos conjuntos, então pertencem à união.
      - id: signs-swapped
        answer: set(LIKED) & set(SHARED)
        say: &signs-swapped
          en: You mixed up the two signs. Read $\cup$ as "or" and $\cap$ as "and".
          es: Confundiste los dos signos. Lee $\cup$ como «o» y $\cap$ como «y».
          pt: Você confundiu os dois símbolos. Leia $\cup$ como "ou" e $\cap$ como "e".
  - name: liked_and_shared
    kind: choice
    several: true
    prompt: {en: 'Who is in $L \cap S$?', es: '¿Quiénes están en $L \cap S$?', pt: 'Quem está em $L \cap S$?'}
    options: *readers
    answer: set(LIKED) & set(SHARED)
    mistakes:
      - {id: signs-swapped, answer: set(LIKED) | set(SHARED), say: *signs-swapped}
  - name: only_liked
    kind: choice
    several: true
    prompt: {en: 'Who is in $L \setminus S$?', es: '¿Quiénes están en $L \setminus S$?', pt: 'Quem está em $L \setminus S$?'}
    options: *readers
    answer: set(LIKED) - set(SHARED)
    mistakes:
      - id: other-difference
        answer: set(SHARED) - set(LIKED)
        say:
          en: The order matters in a difference. Start with the set on the left, and strike out members of the other.
          es: En una diferencia el orden importa. Parte del conjunto de la izquierda y tacha los miembros del otro.
          pt: Em uma diferença a ordem importa. Parta do conjunto da esquerda e risque os membros do outro.
  - name: jaccard
    kind: function
    points: 2
    prompt:
      en: The **Jaccard similarity** of two sets is the size of their intersection over the size of their union. Write `jaccard(a, b)` for two Python sets. Two empty sets are alike, and get 1.
      es: La **similitud de Jaccard** de dos conjuntos es el tamaño de su intersección dividido entre el tamaño de su unión. Escribe `jaccard(a, b)` para dos conjuntos de Python. Dos conjuntos vacíos son iguales y obtienen 1.
      pt: A **similaridade de Jaccard** de dois conjuntos é o tamanho da interseção dividido pelo tamanho da união. Escreva `jaccard(a, b)` para dois conjuntos do Python. Dois conjuntos vazios são iguais e recebem 1.
    examples:
      - jaccard({1, 2, 3}, {3, 4})
      - jaccard(set(), set())
    hidden:
      - jaccard({"a", "b"}, {"b", "a"})
      - jaccard(set(), {5})
      - jaccard({5, 6}, set())
      - jaccard({1, 2}, {3})
    generate: {with: random_sets, count: 8}
    mistakes:
      - id: counted-twice
        like: jaccard_counting_twice
        say:
          en: Adding the two sizes counts the common members twice. Divide by the size of the union.
          es: Al sumar los dos tamaños, los miembros comunes cuentan dos veces. Divide entre el tamaño de la unión.
          pt: Somar os dois tamanhos conta os membros comuns duas vezes. Divida pelo tamanho da união.
      - id: empty-as-zero
        like: jaccard_empty_as_zero
        say:
          en: You give two empty sets a similarity of 0. They are equal, so return 1.
          es: Das a dos conjuntos vacíos una similitud de 0. Son iguales, así que devuelve 1.
          pt: Você dá a dois conjuntos vazios uma similaridade de 0. Eles são iguais, então retorne 1.
