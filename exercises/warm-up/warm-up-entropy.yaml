title:
  en: How mixed is a set?
  es: ¿Cuánta mezcla hay en un conjunto?
  pt: Quão misturado é um conjunto?
prompt:
  en: |
    **Entropy** measures how hard it is to guess the class of an item drawn from a set. If class $i$ makes up the
    share $p_i$ of the set, then, in bits,

    $$H = -\sum_i p_i \log_2 p_i$$

    A class with no items adds nothing: $0 \log_2 0$ counts as 0.
  es: |
    La **entropía** mide lo difícil que es adivinar la clase de un elemento sacado de un conjunto. Si la clase $i$
    ocupa la proporción $p_i$ del conjunto, entonces, en bits,

    $$H = -\sum_i p_i \log_2 p_i$$

    Una clase sin elementos no aporta nada: $0 \log_2 0$ cuenta como 0.
  pt: |
    A **entropia** mede a dificuldade de adivinhar a classe de um item sorteado de um conjunto. Se a classe $i$
    ocupa a proporção $p_i$ do conjunto, então, em bits,

    $$H = -\sum_i p_i \log_2 p_i$$

    Uma classe sem itens não contribui: $0 \log_2 0$ conta como 0.
reference: [warm_up, mistakes.warm_up, generators.warm_up]
parts:
  - name: tennis_entropy
    kind: number
    prompt:
      en: Of 14 days, 9 were good for tennis and 5 were not, or [9+, 5−] for short. Work out the entropy with a calculator, to at least two decimals.
      es: De 14 días, 9 fueron buenos para jugar al tenis y 5 no; en breve, [9+, 5−]. Obtén la entropía con una calculadora, con al menos dos decimales.
      pt: De 14 dias, 9 foram bons para jogar tênis e 5 não; em resumo, [9+, 5−]. Obtenha a entropia com uma calculadora, com pelo menos duas casas decimais.
    answer: entropy([9, 5])
    tolerance: {abs: 0.005}  # rounding along the way gives anything from 0.939 to 0.943
    mistakes:
      - id: nats
        answer: entropy_in_nats([9, 5])
        say: &nats
          en: You used the natural logarithm. Bits need base 2, so divide by $\ln 2$ or use `np.log2`.
          es: Usaste el logaritmo natural. Los bits piden base 2, así que divide entre $\ln 2$ o usa `np.log2`.
          pt: Você usou o logaritmo natural. Bits pedem base 2, então divida por $\ln 2$ ou use `np.log2`.
      - id: base-ten
        answer: entropy_in_base_ten([9, 5])
        say: &base-ten
          en: You used the logarithm to base 10. Bits need base 2, so divide by $\log_{10} 2$ or use `np.log2`.
          es: Usaste el logaritmo en base 10. Los bits piden base 2, así que divide entre $\log_{10} 2$ o usa `np.log2`.
          pt: Você usou o logaritmo de base 10. Bits pedem base 2, então divida por $\log_{10} 2$ ou use `np.log2`.
  - name: entropy
    kind: function
    points: 2
    prompt:
      en: Write `entropy(counts)`. It gets a list with the number of items in each class, not all zero, and returns the entropy in bits, unrounded.
      es: Escribe `entropy(counts)`. Recibe una lista con el número de elementos de cada clase, no todos cero, y devuelve la entropía en bits, sin redondear.
      pt: Escreva `entropy(counts)`. Ela recebe uma lista com o número de itens de cada classe, nem todos zero, e retorna a entropia em bits, sem arredondar.
    forbid: [scipy]
    examples:
      - entropy([1, 1])
      - entropy([2, 1, 1])
      - entropy([4, 0])
    hidden:
      - entropy([7])
      - entropy([0, 3, 0, 8])
      - entropy([1, 999])
      - entropy([5, 5, 5, 5, 5])
    generate: {with: random_counts, count: 12}
    mistakes:
      - {id: nats, like: entropy_in_nats, say: *nats}
      - {id: base-ten, like: entropy_in_base_ten, say: *base-ten}
      - id: no-minus
        like: entropy_without_minus
        say:
          en: The logarithm of a share is never positive, and entropy is never negative. Put the minus before the sum.
          es: El logaritmo de una proporción nunca es positivo, y la entropía nunca es negativa. Pon el signo menos delante de la suma.
          pt: O logaritmo de uma proporção nunca é positivo, e a entropia nunca é negativa. Coloque o sinal de menos antes da soma.
      - id: log-of-zero
        like: entropy_with_log_of_zero
        say:
          en: A count of 0 makes your result NaN, because numpy works out $0 \cdot (-\infty)$. Leave empty classes out of the sum.
          es: Un recuento de 0 convierte tu resultado en NaN, porque numpy calcula $0 \cdot (-\infty)$. Deja las clases vacías fuera de la suma.
          pt: Uma contagem 0 transforma seu resultado em NaN, porque o numpy calcula $0 \cdot (-\infty)$. Deixe as classes vazias fora da soma.
