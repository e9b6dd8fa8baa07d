title:
  en: Injective and surjective
  es: Inyectiva y sobreyectiva
  pt: Injetora e sobrejetora
prompt:
  en: |
    A function is **injective** if no two inputs share an output, so that the output tells you the input. It is
    **surjective** if every member of the codomain is the output of some input. In code, a function is a dict from each
    input to its output.
  es: |
    Una función es **inyectiva** si no hay dos entradas con la misma salida, de modo que la salida revela la entrada. Es
    **sobreyectiva** si cada miembro del codominio es la salida de alguna entrada. En el código, una función es un
    diccionario que asocia cada entrada con su salida.
  pt: |
    Uma função é **injetora** se não há duas entradas com a mesma saída, de modo que a saída revela a entrada. Ela é
    **sobrejetora** se cada membro do contradomínio é a saída de alguma entrada. No código, uma função é um dicionário
    que associa cada entrada à sua saída.
reference: [relations, mistakes.relations, generators.relations]
parts:
  - name: digit_classifier
    kind: choice
    prompt:
      en: A classifier labels each of 1000 different images with a digit from 0 to 9, and uses every digit. As a function from those images to the digits, what is it?
      es: Un clasificador etiqueta cada una de 1000 imágenes distintas con un dígito del 0 al 9, y usa todos los dígitos. Como función del conjunto de imágenes al de dígitos, ¿qué es?
      pt: Um classificador rotula cada uma de 1000 imagens diferentes com um dígito de 0 a 9, e usa todos os dígitos. Visto como função do conjunto das imagens no conjunto dos dígitos, o que ele é?
    options:
      - {id: injective, label: {en: Only injective, es: Solo inyectiva, pt: Só injetora}}
      - {id: surjective, label: {en: Only surjective, es: Solo sobreyectiva, pt: Só sobrejetora}}
      - {id: both, label: {en: Both, es: Ambas cosas, pt: As duas coisas}}
      - {id: neither, label: {en: Neither, es: Ninguna de las dos, pt: Nenhuma das duas}}
    answer: surjective
    mistakes:
      - id: one-label-each
        answer: both
        say:
          en: One label per image only makes it a function. Go through the two definitions again, starting from a digit.
          es: Tener una etiqueta por imagen solo la convierte en función. Repasa las dos definiciones partiendo de un dígito.
          pt: Ter um rótulo por imagem só faz dela uma função. Reveja as duas definições partindo de um dígito.
  - name: is_injective
    kind: function
    prompt:
      en: Write `is_injective(f)`, which returns `True` or `False`. The outputs are numbers or strings.
      es: Escribe `is_injective(f)`, que devuelve `True` o `False`. Las salidas son números o cadenas.
      pt: Escreva `is_injective(f)`, que retorna `True` ou `False`. As saídas são números ou strings.
    examples:
      - 'is_injective({1: "a", 2: "c"})'
      - 'is_injective({1: "a", 2: "a"})'
    hidden:
      - 'is_injective({"x": 0})'
      - 'is_injective({-1: 1, 0: 0, 1: 1})'
      - 'is_injective({1: 2, 2: 3, 3: 1})'
    generate: {with: random_function, count: 10}
    mistakes:
      - id: keys-compared
        like: has_different_keys
        say:
          en: You always answer `True`, as happens when you compare the keys of a dict, which never repeat. Look for repeats in `f.values()`.
          es: Siempre respondes `True`, como ocurre al comparar las claves de un diccionario, que nunca se repiten. Busca repeticiones en `f.values()`.
          pt: Você sempre responde `True`, como acontece ao comparar as chaves de um dicionário, que nunca se repetem. Procure repetições em `f.values()`.
  - name: is_surjective
    kind: function
    prompt:
      en: Write `is_surjective(f, codomain)`, which returns `True` or `False`. `codomain` is a set that holds every output.
      es: Escribe `is_surjective(f, codomain)`, que devuelve `True` o `False`. `codomain` es un conjunto que contiene todas las salidas.
      pt: Escreva `is_surjective(f, codomain)`, que retorna `True` ou `False`. `codomain` é um conjunto que contém todas as saídas.
    examples:
      - 'is_surjective({1: "b", 2: "a"}, {"a", "b"})'
      - 'is_surjective({1: "b", 2: "a"}, {"a", "b", "c"})'
    hidden:
      - 'is_surjective({-1: 1, 0: 0, 1: 1}, {0, 1})'
      - 'is_surjective({1: "a", 2: "a", 3: "b"}, {"a", "b", "c"})'
    generate: {with: random_function_into, count: 10}
    mistakes:
      - id: wrong-direction
        like: stays_in_codomain
        say:
          en: You always answer `True`, as happens when you check that each output is in the codomain. Check that each member of the codomain is an output.
          es: Siempre respondes `True`, como ocurre al comprobar que cada salida está en el codominio. Comprueba que cada miembro del codominio sea una salida.
          pt: Você sempre responde `True`, como acontece ao verificar se cada saída está no contradomínio. Verifique se cada membro do contradomínio é uma saída.
      - id: sizes-compared
        like: has_enough_inputs
        say:
          en: You only compare sizes, but many inputs can crowd onto one output. Collect the different outputs.
          es: Solo comparas tamaños, pero muchas entradas pueden ir a una misma salida. Reúne las salidas distintas.
          pt: Você só compara tamanhos, mas muitas entradas podem ir para uma mesma saída. Reúna as saídas distintas.
