title:
  en: Two ways to multiply vectors
  es: Dos formas de multiplicar vectores
  pt: Duas maneiras de multiplicar vetores
prompt:
  en: |
    Vectors of equal length are added entry by entry. Their **element-wise product** is formed the same way, and is
    again a vector. Their **dot product** adds up those products, and is one number: $u \cdot v = \sum_i u_i v_i$.

    Work by hand with $u = [2, 3, 7]$ and $v = [5, 2, 6]$.
  es: |
    Los vectores de igual longitud se suman entrada a entrada. Su **producto elemento a elemento** se forma igual, y es
    otro vector. Su **producto escalar** suma esos productos, y es un solo número: $u \cdot v = \sum_i u_i v_i$.

    Trabaja a mano con $u = [2, 3, 7]$ y $v = [5, 2, 6]$.
  pt: |
    Vetores de mesmo tamanho são somados entrada a entrada. Seu **produto elemento a elemento** é formado do mesmo jeito,
    e é outro vetor. Seu **produto escalar** soma esses produtos, e é um único número: $u \cdot v = \sum_i u_i v_i$.

    Trabalhe à mão com $u = [2, 3, 7]$ e $v = [5, 2, 6]$.
reference: [arrays, mistakes.arrays, generators.arrays]
given: |
  import numpy as np

  U = np.array([2, 3, 7])
  V = np.array([5, 2, 6])
parts:
  - name: u_plus_v
    kind: array
    prompt: {en: The sum $u + v$., es: La suma $u + v$., pt: A soma $u + v$.}
    answer: U + V
    mistakes:
      - id: joined
        answer: "[*U, *V]"
        say:
          en: You joined the vectors, as `+` does with Python lists. Add the entries that stand in the same place.
          es: Concatenaste los vectores, como hace `+` con las listas de Python. Suma las entradas que ocupan el mismo lugar.
          pt: Você concatenou os vetores, como o `+` faz com listas do Python. Some as entradas que ocupam a mesma posição.
  - name: u_times_v
    kind: array
    prompt: {en: The element-wise product., es: El producto elemento a elemento., pt: O produto elemento a elemento.}
    answer: U * V
  - name: u_dot_v
    kind: number
    prompt: {en: The dot product., es: El producto escalar., pt: O produto escalar.}
    answer: np.sum(u_times_v)
    builds_on: [u_times_v]
    mistakes:
      - id: product-of-sums
        answer: dot_of_sums(U, V)
        say: &product-of-sums
          en: You added up each vector and then multiplied. Multiply the pairs first, and add afterwards.
          es: Sumaste cada vector y luego multiplicaste. Multiplica primero los pares y suma después.
          pt: Você somou cada vetor e depois multiplicou. Multiplique primeiro os pares e some depois.
  - name: dot_product
    kind: function
    points: 2
    prompt:
      en: Write `dot_product(u, v)` for two numpy vectors of equal length.
      es: Escribe `dot_product(u, v)` para dos vectores de numpy de igual longitud.
      pt: Escreva `dot_product(u, v)` para dois vetores do numpy de mesmo tamanho.
    forbid: ["@", np.dot, .dot, np.vdot, np.vecdot, np.inner, np.matmul, np.tensordot, np.einsum]
    examples:
      - dot_product(np.array([1, 2]), np.array([3, 4]))
    hidden:
      - dot_product(np.array([4]), np.array([-3]))
      - dot_product(np.array([0.5, -1.25, 2.0, 0.0]), np.array([3.0, 2.0, 0.1, 9.0]))
    generate: {with: random_vectors, count: 8}
    mistakes:
      - {id: product-of-sums, like: dot_of_sums, say: *product-of-sums}
      - id: no-sum
        like: dot_without_sum
        say:
          en: You stopped at the element-wise product. Add up its entries.
          es: Te quedaste en el producto elemento a elemento. Suma sus entradas.
          pt: Você parou no produto elemento a elemento. Some as entradas dele.
      - id: last-term
        like: dot_last_term
        say:
          en: Only the last pair counts in your result. Add each product to the total with `+=`, instead of replacing it.
          es: En tu resultado solo cuenta el último par. Suma cada producto al total con `+=`, en vez de reemplazarlo.
          pt: No seu resultado só o último par conta. Some cada produto ao total com `+=`, em vez de substituí-lo.
