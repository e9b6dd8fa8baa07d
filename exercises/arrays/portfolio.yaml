title:
  en: The price of a portfolio
  es: El precio de una cartera
  pt: O preço de uma carteira
prompt:
  en: |
    The cost of a portfolio is a dot product: numbers of shares times prices. A matrix product prices several
    portfolios at once. Each row of $S$ is a scenario, and says how many shares you buy of three companies. Each row of
    $P$ is a company, with the price at which you buy and then the price at which you later sell.

    $$S = {{ SCENARIOS | matrix }} \qquad P = {{ QUOTES | matrix }}$$
  es: |
    El costo de una cartera es un producto escalar: cantidades de acciones por precios. Un producto matricial valora
    varias carteras a la vez. Cada fila de $S$ es un escenario e indica cuántas acciones compras de tres empresas. Cada
    fila de $P$ es una empresa, con el precio al que compras y luego el precio al que vendes más tarde.

    $$S = {{ SCENARIOS | matrix }} \qquad P = {{ QUOTES | matrix }}$$
  pt: |
    O custo de uma carteira é um produto escalar: quantidades de ações vezes preços. Um produto matricial avalia várias
    carteiras de uma vez. Cada linha de $S$ é um cenário e diz quantas ações você compra de três empresas. Cada linha de
    $P$ é uma empresa, com o preço pelo qual você compra e depois o preço pelo qual vende mais tarde.

    $$S = {{ SCENARIOS | matrix }} \qquad P = {{ QUOTES | matrix }}$$
reference: [arrays, mistakes.arrays, generators.arrays]
variants: {with: draw_scenarios, count: 20}
parts:
  - name: portfolio_cost
    kind: number
    prompt:
      en: First a single portfolio of four companies. What do 19, 12, 73 and 46 shares cost, at prices of 8, 7, 6 and 9?
      es: Primero, una sola cartera de cuatro empresas. ¿Cuánto cuestan 19, 12, 73 y 46 acciones a precios de 8, 7, 6 y 9?
      pt: Primeiro, uma única carteira de quatro empresas. Quanto custam 19, 12, 73 e 46 ações aos preços de 8, 7, 6 e 9?
    answer: np.dot([19, 12, 73, 46], [8, 7, 6, 9])
    mistakes:
      - id: product-of-sums
        answer: sum([19, 12, 73, 46]) * sum([8, 7, 6, 9])
        say:
          en: You paid every price for every share. Multiply each number of shares by its own price, then add.
          es: Pagaste todos los precios por cada acción. Multiplica cada cantidad de acciones por su propio precio y luego suma.
          pt: Você pagou todos os preços por cada ação. Multiplique cada quantidade de ações pelo seu próprio preço e depois some.
  - name: scenario_totals
    kind: array
    prompt:
      en: From $S$ and $P$, work out the table with one row per scenario, holding what you pay and then what you get back.
      es: Con $S$ y $P$, calcula la tabla con una fila por escenario, que contiene lo que pagas y luego lo que recibes.
      pt: Com $S$ e $P$, calcule a tabela com uma linha por cenário, contendo o que você paga e depois o que recebe.
    answer: np.matmul(SCENARIOS, QUOTES)
    mistakes:
      - id: reversed
        answer: np.matmul(QUOTES, SCENARIOS)
        say:
          en: Your product has a row and a column per company. Order the factors so that the companies are what is summed over.
          es: Tu producto tiene una fila y una columna por empresa. Ordena los factores de modo que se sume sobre las empresas.
          pt: Seu produto tem uma linha e uma coluna por empresa. Ordene os fatores de modo que a soma seja sobre as empresas.
  - name: scenario_profits
    kind: array
    prompt:
      en: List the profit of each scenario. A loss is negative.
      es: Escribe en una lista la ganancia de cada escenario. Una pérdida es negativa.
      pt: Escreva em uma lista o lucro de cada cenário. Um prejuízo é negativo.
    answer: scenario_totals[:, 1] - scenario_totals[:, 0]
    builds_on: [scenario_totals]
    mistakes:
      - id: cost-minus-revenue
        answer: scenario_totals[:, 0] - scenario_totals[:, 1]
        say: &cost-minus-revenue
          en: Your gains show as losses. Subtract what you pay from what you get back.
          es: Tus ganancias aparecen como pérdidas. Resta lo que pagas de lo que recibes.
          pt: Seus lucros aparecem como prejuízos. Subtraia o que você paga do que você recebe.
  - name: profits
    kind: function
    points: 2
    prompt:
      en: Write `profits(shares, prices)`. It gets numpy arrays laid out like $S$ and $P$, for any number of scenarios and companies, and returns a flat list or array of the profits. Here `@` is welcome.
      es: Escribe `profits(shares, prices)`. Recibe arrays de numpy dispuestos como $S$ y $P$, con cualquier número de escenarios y empresas, y devuelve una lista o un array plano con las ganancias. Aquí sí puedes usar `@`.
      pt: Escreva `profits(shares, prices)`. Ela recebe arrays do numpy dispostos como $S$ e $P$, com qualquer número de cenários e empresas, e retorna uma lista ou um array plano com os lucros. Aqui você pode usar `@`.
    examples:
      - profits(np.array([[10, 0], [1, 2], [0, 4]]), np.array([[5, 7], [9, 8]]))
    hidden:
      - profits(np.array([[3, 1, 0, 2]]), np.array([[1.5, 1.75], [4.0, 3.5], [2.0, 9.0], [6.25, 6.5]]))
    generate: {with: random_trades, count: 8}
    mistakes:
      - {id: cost-minus-revenue, like: profits_as_losses, say: *cost-minus-revenue}
      - id: no-cost
        like: profits_without_cost
        say:
          en: You return what the sale brings in. Take off what the shares cost.
          es: Devuelves lo que se ingresa con la venta. Descuenta lo que costaron las acciones.
          pt: Você retorna o que a venda rende. Desconte o que as ações custaram.
