title:
  en: Adding up the months
  es: Sumar los meses
  pt: Somar os meses
prompt:
  en: |
    A website keeps one table a month, with a row for each page and columns for likes, comments and shares. Matrices of
    the same shape are added and subtracted entry by entry, so the result has that shape too. January and February were

    $$J = {{ JANUARY | matrix }} \qquad F = {{ FEBRUARY | matrix }}$$
  es: |
    Un sitio web guarda una tabla por mes, con una fila por página y columnas de «me gusta», comentarios y compartidos.
    Las matrices de igual forma se suman y se restan entrada a entrada, y el resultado conserva esa forma. Enero y febrero fueron

    $$E = {{ JANUARY | matrix }} \qquad F = {{ FEBRUARY | matrix }}$$
  pt: |
    Um site guarda uma tabela por mês, com uma linha por página e colunas de curtidas, comentários e compartilhamentos.
    Matrizes de mesmo formato são somadas e subtraídas entrada a entrada, e o resultado mantém esse formato. Janeiro e fevereiro foram

    $$J = {{ JANUARY | matrix }} \qquad F = {{ FEBRUARY | matrix }}$$
reference: [arrays, mistakes.arrays, generators.arrays]
variants: {with: draw_months, count: 20}
parts:
  - name: both_months
    kind: array
    prompt:
      en: Work out the table for the two months together.
      es: Calcula la tabla de los dos meses juntos.
      pt: Calcule a tabela dos dois meses juntos.
    answer: np.add(JANUARY, FEBRUARY)
    mistakes:
      - id: stacked
        answer: JANUARY + FEBRUARY
        say:
          en: You put one table under the other, as `+` does with Python lists. Add the entries that stand in the same place.
          es: Pusiste una tabla debajo de la otra, como hace `+` con las listas de Python. Suma las entradas que ocupan el mismo lugar.
          pt: Você pôs uma tabela embaixo da outra, como o `+` faz com listas do Python. Some as entradas que ocupam a mesma posição.
  - name: monthly_change
    kind: array
    prompt:
      en: Work out the change from January to February. A fall is negative.
      es: Calcula el cambio de enero a febrero. Una caída es negativa.
      pt: Calcule a variação de janeiro para fevereiro. Uma queda é negativa.
    answer: np.subtract(FEBRUARY, JANUARY)
    mistakes:
      - id: earlier-minus-later
        answer: np.subtract(JANUARY, FEBRUARY)
        say:
          en: Your rises are negative. A change is the later value minus the earlier one.
          es: Tus subidas son negativas. Un cambio es el valor posterior menos el anterior.
          pt: Suas altas estão negativas. Uma variação é o valor posterior menos o anterior.
      - id: no-signs
        answer: np.abs(np.subtract(FEBRUARY, JANUARY))
        say:
          en: Your table does not tell a rise from a fall. Keep the signs.
          es: Tu tabla no distingue una subida de una caída. Conserva los signos.
          pt: Sua tabela não distingue uma alta de uma queda. Mantenha os sinais.
  - name: add_months
    kind: function
    points: 2
    prompt:
      en: Write `add_months(months)`. It gets a list of one or more 2-D numpy arrays of integers, all of one shape, and returns their sum.
      es: Escribe `add_months(months)`. Recibe una lista de uno o más arrays 2-D de numpy con enteros, todos de igual forma, y devuelve su suma.
      pt: Escreva `add_months(months)`. Ela recebe uma lista de um ou mais arrays 2-D do numpy com inteiros, todos de mesmo formato, e retorna a soma deles.
    keep_arguments: true
    examples:
      - add_months([np.array([[1, 2], [3, 4]]), np.array([[10, 0], [0, 10]]), np.array([[0, 5], [0, 0]])])
    hidden:
      - add_months([np.array([[4, 0, 7]])])
      - add_months(list(np.arange(144).reshape(12, 4, 3)))
    generate: {with: random_months, count: 8}
    mistakes:
      - id: one-number
        like: add_every_entry
        say:
          en: You added every entry into one number. Sum over the months only, so that pages and columns stay apart.
          es: Sumaste todas las entradas en un solo número. Suma solo sobre los meses, para no mezclar páginas ni columnas.
          pt: Você somou todas as entradas em um único número. Some só sobre os meses, para não misturar páginas nem colunas.
      - id: first-month-twice
        like: add_first_month_twice
        say:
          en: The first month counts twice. Start from zeros, or begin your loop at the second month.
          es: El primer mes cuenta dos veces. Parte de ceros o empieza el bucle en el segundo mes.
          pt: O primeiro mês conta duas vezes. Parta de zeros ou comece o laço no segundo mês.
      - id: wrong-axis
        like: add_over_pages
        say:
          en: You summed over the pages of each month. The months lie along axis 0.
          es: Sumaste sobre las páginas de cada mes. Los meses están en el eje 0.
          pt: Você somou sobre as páginas de cada mês. Os meses ficam no eixo 0.
