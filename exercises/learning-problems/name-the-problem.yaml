title:
  en: Name the problem
  es: Ponle nombre al problema
  pt: Dê nome ao problema
prompt:
  en: |
    A learning problem is named after what the model puts out. **Regression** gives a quantity, which can be nearly
    right. **Binary classification** picks one of two classes, and **multiclass classification** one of more.
    **Ranking** puts items in order. Which is each of these?
  es: |
    Un problema de aprendizaje se nombra por lo que produce el modelo. La **regresión** da una cantidad, que puede ser
    casi correcta. La **clasificación binaria** elige una de dos clases, y la **multiclase**, una entre más. El
    **ranking** pone elementos en orden. ¿Cuál es cada uno de estos?
  pt: |
    Um problema de aprendizado recebe o nome do que o modelo produz. A **regressão** dá uma quantidade, que pode estar
    quase certa. A **classificação binária** escolhe uma de duas classes, e a **multiclasse**, uma entre mais. O
    **ranqueamento** põe itens em ordem. Qual é cada um destes?
parts:
  - name: postcode_problem
    kind: choice
    prompt:
      en: From a photo of one handwritten digit of a postcode, say which digit it is.
      es: A partir de la foto de un dígito manuscrito de un código postal, decir qué dígito es.
      pt: A partir da foto de um dígito manuscrito de um CEP, dizer qual é o dígito.
    options: &problems
      - {id: regression, label: {en: Regression, es: Regresión, pt: Regressão}}
      - {id: binary, label: {en: Binary classification, es: Clasificación binaria, pt: Classificação binária}}
      - {id: multiclass, label: {en: Multiclass classification, es: Clasificación multiclase, pt: Classificação multiclasse}}
      - {id: ranking, label: {en: Ranking, es: Ranking, pt: Ranqueamento}}
    answer: multiclass
    mistakes:
      - id: label-as-quantity
        answer: regression
        say:
          en: The output looks like a number, but is it a quantity? Ask whether reading a 7 as 6 is any better than reading it as 1.
          es: La salida parece un número, pero ¿es una cantidad? Pregúntate si leer un 7 como 6 es mejor que leerlo como 1.
          pt: A saída parece um número, mas é uma quantidade? Pergunte-se se ler um 7 como 6 é melhor do que lê-lo como 1.
  - name: search_problem
    kind: choice
    prompt:
      en: Given a query and fifty pages that match it, decide how to arrange them down the screen.
      es: Dadas una consulta y cincuenta páginas que coinciden con ella, decidir cómo disponerlas de arriba abajo en la pantalla.
      pt: Dadas uma consulta e cinquenta páginas que correspondem a ela, decidir como dispô-las de cima a baixo na tela.
    options: *problems
    answer: ranking
    mistakes:
      - id: items-as-classes
        answer: multiclass
        say:
          en: That would pick one page and say nothing of the other 49. Look at what the whole output is.
          es: Eso elegiría una página sin decir nada de las otras 49. Fíjate en cuál es la salida completa.
          pt: Isso escolheria uma página sem dizer nada das outras 49. Observe qual é a saída completa.
  - name: bicycle_problem
    kind: choice
    prompt:
      en: From whether it rains or not, say how many bicycles a city will hire out tomorrow.
      es: Sabiendo si va a llover, predecir cuántas bicicletas se alquilarán mañana en una ciudad.
      pt: Sabendo se vai chover, prever quantas bicicletas serão alugadas amanhã em uma cidade.
    options: *problems
    answer: regression
    mistakes:
      - id: named-by-input
        answer: binary
        say: &named-by-input
          en: You named the problem after its input. Look at what the model has to put out.
          es: Nombraste el problema por su entrada. Fíjate en lo que el modelo tiene que producir.
          pt: Você nomeou o problema pela entrada. Observe o que o modelo precisa produzir.
  - name: payment_problem
    kind: choice
    prompt:
      en: From the amount and the time of a card payment, say whether it is a fraud.
      es: A partir del importe y la hora de un pago con tarjeta, decir si es un fraude.
      pt: A partir do valor e do horário de um pagamento com cartão, dizer se é uma fraude.
    options: *problems
    answer: binary
    mistakes:
      - {id: named-by-input, answer: regression, say: *named-by-input}
