title:
  en: The first question
  es: La primera pregunta
  pt: A primeira pergunta
prompt:
  en: |
    These 14 days are table 3.2 of Tom M. Mitchell's *Machine Learning* (1997), after J. R. Quinlan's example (1986).
    The **ID3** algorithm puts the attribute with the greatest gain at the root of its tree.

    | Outlook | Temperature | Humidity | Wind | PlayTennis |
    | --- | --- | --- | --- | --- |
    | Sunny | Hot | High | Weak | No |
    | Sunny | Hot | High | Strong | No |
    | Overcast | Hot | High | Weak | Yes |
    | Rain | Mild | High | Weak | Yes |
    | Rain | Cool | Normal | Weak | Yes |
    | Rain | Cool | Normal | Strong | No |
    | Overcast | Cool | Normal | Strong | Yes |
    | Sunny | Mild | High | Weak | No |
    | Sunny | Cool | Normal | Weak | Yes |
    | Rain | Mild | Normal | Weak | Yes |
    | Sunny | Mild | Normal | Strong | Yes |
    | Overcast | Mild | High | Strong | Yes |
    | Overcast | Hot | Normal | Weak | Yes |
    | Rain | Mild | High | Strong | No |

    `TENNIS` holds them as a list of **rows**, each a dict from a column's name to a string. `WEATHER` lists the four
    attributes, and the **target** is `"PlayTennis"`. Your functions get other such tables too, never empty ones.
  es: |
    Estos 14 días son la tabla 3.2 de *Machine Learning* (1997), de Tom M. Mitchell, basada en el ejemplo de J. R. Quinlan
    (1986). Sus columnas son el cielo, la temperatura, la humedad, el viento y si se jugó al tenis. El algoritmo **ID3**
    pone en la raíz de su árbol el atributo de mayor ganancia.

    | Outlook | Temperature | Humidity | Wind | PlayTennis |
    | --- | --- | --- | --- | --- |
    | Sunny | Hot | High | Weak | No |
    | Sunny | Hot | High | Strong | No |
    | Overcast | Hot | High | Weak | Yes |
    | Rain | Mild | High | Weak | Yes |
    | Rain | Cool | Normal | Weak | Yes |
    | Rain | Cool | Normal | Strong | No |
    | Overcast | Cool | Normal | Strong | Yes |
    | Sunny | Mild | High | Weak | No |
    | Sunny | Cool | Normal | Weak | Yes |
    | Rain | Mild | Normal | Weak | Yes |
    | Sunny | Mild | Normal | Strong | Yes |
    | Overcast | Mild | High | Strong | Yes |
    | Overcast | Hot | Normal | Weak | Yes |
    | Rain | Mild | High | Strong | No |

    `TENNIS` los contiene como una lista de **filas**, cada una un diccionario del nombre de la columna a una cadena. `WEATHER`
    enumera los cuatro atributos, y el **objetivo** es `"PlayTennis"`. Tus funciones recibirán también otras tablas así, nunca vacías.
  pt: |
    Estes 14 dias são a tabela 3.2 de *Machine Learning* (1997), de Tom M. Mitchell, baseada no exemplo de J. R. Quinlan
    (1986). As colunas são o céu, a temperatura, a umidade, o vento e se houve jogo de tênis. O algoritmo **ID3** coloca
    na raiz da sua árvore o atributo de maior ganho.

    | Outlook | Temperature | Humidity | Wind | PlayTennis |
    | --- | --- | --- | --- | --- |
    | Sunny | Hot | High | Weak | No |
    | Sunny | Hot | High | Strong | No |
    | Overcast | Hot | High | Weak | Yes |
    | Rain | Mild | High | Weak | Yes |
    | Rain | Cool | Normal | Weak | Yes |
    | Rain | Cool | Normal | Strong | No |
    | Overcast | Cool | Normal | Strong | Yes |
    | Sunny | Mild | High | Weak | No |
    | Sunny | Cool | Normal | Weak | Yes |
    | Rain | Mild | Normal | Weak | Yes |
    | Sunny | Mild | Normal | Strong | Yes |
    | Overcast | Mild | High | Strong | Yes |
    | Overcast | Hot | Normal | Weak | Yes |
    | Rain | Mild | High | Strong | No |

    `TENNIS` os contém como uma lista de **linhas**, cada uma um dicionário do nome da coluna para uma string. `WEATHER` lista os
    quatro atributos, e o **alvo** é `"PlayTennis"`. Suas funções também vão receber outras tabelas assim, nunca vazias.
reference: [decision_trees, mistakes.decision_trees, generators.decision_trees]
data: [play_tennis.csv]
given: |
  import csv
  from pathlib import Path

  # Tom M. Mitchell, Machine Learning (1997).
  TENNIS = list(csv.DictReader(Path("play_tennis.csv").read_text("utf-8").splitlines()))
  WEATHER = ["Outlook", "Temperature", "Humidity", "Wind"]
parts:
  - name: weather_gains
    kind: array
    points: 2
    builds_on: [label_entropy, information_gain]
    prompt:
      en: Give the gains of Outlook, Temperature, Humidity and Wind, in that order, to three decimals.
      es: Da las ganancias de Outlook, Temperature, Humidity y Wind, en ese orden, con tres decimales.
      pt: Dê os ganhos de Outlook, Temperature, Humidity e Wind, nessa ordem, com três casas decimais.
    answer: '[information_gain(column(TENNIS, name), column(TENNIS, "PlayTennis")) for name in WEATHER]'
    tolerance: {abs: 0.002}  # Mitchell's own figures come from rounded steps
    mistakes:
      - id: unweighted-mean
        answer: '[gain_of_unweighted_mean(column(TENNIS, name), column(TENNIS, "PlayTennis")) for name in WEATHER]'
        say:
          en: You averaged the subsets' entropies as if the subsets were equally large. Weight each by its number of days.
          es: Promediaste las entropías de los subconjuntos como si fueran igual de grandes. Pondera cada uno por su número de días.
          pt: Você tirou a média das entropias dos subconjuntos como se tivessem o mesmo tamanho. Pondere cada um pelo número de dias.
  - name: root_attribute
    kind: choice
    builds_on: [weather_gains]
    prompt:
      en: Which attribute goes at the root?
      es: ¿Qué atributo va en la raíz?
      pt: Qual atributo fica na raiz?
    options: [Outlook, Temperature, Humidity, Wind]
    answer: WEATHER[np.argmax(weather_gains)]
  - name: date_gain
    kind: number
    prompt:
      en: Someone adds the date as an attribute, with a different value on each day. What is its gain? Consider what a tree with that root could say about tomorrow.
      es: Alguien añade la fecha como atributo, con un valor distinto cada día. ¿Cuál es su ganancia? Piensa qué podría decir sobre mañana un árbol con esa raíz.
      pt: Alguém acrescenta a data como atributo, com um valor diferente em cada dia. Qual é o ganho dela? Pense no que uma árvore com essa raiz poderia dizer sobre amanhã.
    answer: information_gain(list(map(str, range(14))), column(TENNIS, "PlayTennis"))
    decimals: 2
    mistakes:
      - id: useless-so-zero
        answer: 0
        say:
          en: The date is useless for new days, but the gain sees only this table. Work out the entropy of a subset with one day, and use the formula.
          es: La fecha no sirve para días nuevos, pero la ganancia solo ve esta tabla. Calcula la entropía de un subconjunto de un día y usa la fórmula.
          pt: A data não serve para dias novos, mas o ganho só enxerga esta tabela. Calcule a entropia de um subconjunto de um dia e use a fórmula.
  - name: best_attribute
    kind: function
    points: 2
    builds_on: [label_entropy, information_gain]
    prompt:
      en: Write `best_attribute(rows, attributes, target)`. Of the names in the non-empty list `attributes`, it returns the one with the greatest gain, even if that is 0. On a tie, the earliest in the list wins.
      es: Escribe `best_attribute(rows, attributes, target)`. De los nombres de la lista no vacía `attributes`, devuelve el de mayor ganancia, aunque sea 0. Si hay empate, gana el primero de la lista.
      pt: Escreva `best_attribute(rows, attributes, target)`. Dos nomes da lista não vazia `attributes`, ela retorna o de maior ganho, mesmo que seja 0. Em caso de empate, vence o primeiro da lista.
    forbid: [scipy, sklearn]
    examples:
      - best_attribute(TENNIS, ["Temperature", "Wind"], "PlayTennis")
    hidden:
      - best_attribute(TENNIS, WEATHER[::-1], "PlayTennis")
      - best_attribute(TENNIS, ["Outlook", "Wind", "Temperature"], "Humidity")
      - best_attribute(table("aaY aaY bbN bbY")[0], ["B", "A"], "y")
      - best_attribute(*table("aaY aaY bbN bbY"))
      - best_attribute(*table("aY aN"))
    generate: {with: id3_table, count: 10}
    mistakes:
      - id: least-gain
        like: worst_attribute
        say:
          en: You pick the attribute that leaves the most entropy. The best one has the greatest gain, and so leaves the least.
          es: Eliges el atributo que deja más entropía. El mejor tiene la mayor ganancia y, por tanto, deja la menor.
          pt: Você escolhe o atributo que deixa mais entropia. O melhor tem o maior ganho e, portanto, deixa a menor.
      - id: last-tie
        like: last_best_attribute
        say:
          en: On a tie you keep the last attribute. Replace the best so far only when a gain is strictly greater.
          es: En un empate te quedas con el último atributo. Cambia el mejor hasta el momento solo si la ganancia es estrictamente mayor.
          pt: No empate você fica com o último atributo. Troque o melhor até agora só quando o ganho for estritamente maior.
