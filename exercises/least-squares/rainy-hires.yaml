title:
  en: Bicycle hires in the rain
  es: Alquiler de bicicletas bajo la lluvia
  pt: Aluguel de bicicletas na chuva
prompt:
  en: |
    `hires.csv` holds 40 days of a bicycle hire scheme. The data are **synthetic**: they were made up for this course.
    The columns are `weather`, `rain_mm` (what the rain gauge caught) and `hires`.

    How many hires does each millimetre cost **on a rainy day**? Other days follow other rules, so fit only the rows
    whose `weather` is `"rainy"`. `DAYS` is the file as a list of dicts, one per row, in which every value is a string.
  es: |
    `hires.csv` contiene 40 días de un servicio de alquiler de bicicletas. Los datos son **sintéticos**: se inventaron
    para este curso. Las columnas son `weather` (el tiempo), `rain_mm` (lo que recogió el pluviómetro) y `hires` (alquileres).

    ¿Cuántos alquileres se pierden por cada milímetro **en un día lluvioso**? Los demás días siguen otras reglas, así que
    ajusta solo las filas cuyo `weather` es `"rainy"`. `DAYS` es el archivo como lista de diccionarios, uno por fila, en
    los que cada valor es una cadena.
  pt: |
    `hires.csv` contém 40 dias de um serviço de aluguel de bicicletas. Os dados são **sintéticos**: foram inventados
    para este curso. As colunas são `weather` (o tempo), `rain_mm` (o que o pluviômetro recolheu) e `hires` (aluguéis).

    Quantos aluguéis se perdem a cada milímetro **em um dia chuvoso**? Os outros dias seguem outras regras, então ajuste
    só as linhas cujo `weather` é `"rainy"`. `DAYS` é o arquivo como uma lista de dicionários, um por linha, em que todo
    valor é uma string.
reference: [least_squares, mistakes.least_squares, generators.least_squares, pictures.least_squares]
data: [hires.csv]  # synthetic
given: |
  import csv
  from pathlib import Path

  DAYS = list(csv.DictReader(Path("hires.csv").read_text().splitlines()))
pictures:
  - draw: draw_rainy_and_overall_lines(ax, DAYS)
    after: rainy_line
    alt:
      en: Hires against rain. The rainy days lie along a falling line. A dashed line fitted to all days is much steeper, pulled up by the dry ones.
      es: Alquileres frente a lluvia. Los días lluviosos siguen una recta descendente. La recta discontinua, ajustada a todos los días, es mucho más empinada por efecto de los días secos.
      pt: Aluguéis em função da chuva. Os dias chuvosos seguem uma reta decrescente. A reta tracejada, ajustada a todos os dias, é bem mais íngreme por causa dos dias secos.
parts:
  - name: fit_rainy
    kind: function
    points: 2
    prompt:
      en: |
        Write `fit_rainy(rows)` for any list like `DAYS`. It returns the `(w, b)` that predicts `hires` from `rain_mm` on
        the rainy rows, which have at least two different amounts of rain. You may call your `fit_line`.
      es: |
        Escribe `fit_rainy(rows)` para cualquier lista como `DAYS`. Devuelve el `(w, b)` que predice `hires` a partir de
        `rain_mm` en las filas lluviosas, que tienen al menos dos cantidades de lluvia distintas. Puedes usar tu `fit_line`.
      pt: |
        Escreva `fit_rainy(rows)` para qualquer lista como `DAYS`. Ela retorna o `(w, b)` que prevê `hires` a partir de
        `rain_mm` nas linhas chuvosas, que têm ao menos duas quantidades de chuva diferentes. Você pode usar sua `fit_line`.
    builds_on: [fit_line]
    keep_arguments: true
    examples:
      - |
        fit_rainy([
            {"weather": "rainy", "rain_mm": "2.0", "hires": "200"},
            {"weather": "snowy", "rain_mm": "3.0", "hires": "40"},
            {"weather": "sunny", "rain_mm": "0.0", "hires": "500"},
            {"weather": "rainy", "rain_mm": "4.5", "hires": "150"},
        ])
    hidden:
      - fit_rainy(DAYS[:25])
      - fit_rainy(DAYS[::-2])
    generate: {with: random_days, count: 8}
    mistakes:
      - id: all-rows
        like: fit_all_rows
        say:
          en: You fit every row. Keep only those whose `weather` is `"rainy"`, and then fit.
          es: Ajustas todas las filas. Quédate solo con aquellas cuyo `weather` es `"rainy"` y ajusta después.
          pt: Você ajusta todas as linhas. Fique só com aquelas cujo `weather` é `"rainy"` e depois ajuste.
      - id: wet-rows
        like: fit_wet_rows
        say:
          en: You keep the rows with `rain_mm` above 0, but drizzle and snow reach the gauge too. Select by `weather`.
          es: Te quedas con las filas con `rain_mm` mayor que 0, pero la llovizna y la nieve también llegan al pluviómetro. Filtra por `weather`.
          pt: Você fica com as linhas com `rain_mm` acima de 0, mas garoa e neve também chegam ao pluviômetro. Filtre por `weather`.
      - id: axes-swapped
        like: fit_rain_on_hires
        say:
          en: Your line predicts rain from hires. Pass `rain_mm` as `x` and `hires` as `y`.
          es: Tu recta predice la lluvia a partir de los alquileres. Pasa `rain_mm` como `x` y `hires` como `y`.
          pt: Sua reta prevê a chuva a partir dos aluguéis. Passe `rain_mm` como `x` e `hires` como `y`.
  - name: rainy_line
    kind: array
    prompt:
      en: Give `[w, b]` for the rainy days of the whole file.
      es: Da `[w, b]` para los días lluviosos de todo el archivo.
      pt: Informe `[w, b]` para os dias chuvosos do arquivo inteiro.
    answer: fit_rainy(DAYS)
    decimals: 2
    builds_on: [fit_rainy]
    mistakes:
      - id: all-rows
        answer: fit_all_rows(DAYS)
        say:
          en: That is the line through all 40 days, and the dry ones pull it up. Fit the rainy rows alone.
          es: Esa es la recta de los 40 días, y los días secos tiran de ella hacia arriba. Ajusta solo las filas lluviosas.
          pt: Essa é a reta dos 40 dias, e os dias secos a puxam para cima. Ajuste só as linhas chuvosas.
  - name: storm_hires
    kind: number
    prompt:
      en: How many hires does your line predict for a storm of 30 mm? Give the line's value, to the nearest whole number.
      es: ¿Cuántos alquileres predice tu recta para una tormenta de 30 mm? Da el valor de la recta, redondeado al entero más cercano.
      pt: Quantos aluguéis sua reta prevê para uma tempestade de 30 mm? Dê o valor da reta, arredondado para o inteiro mais próximo.
    answer: rainy_line[0] * 30 + rainy_line[1]
    tolerance: {abs: 1}  # rounding the line first may tip the result to the next whole number
    builds_on: [rainy_line]
    mistakes:
      - id: clipped
        answer: "0"
        say:
          en: That is a sensible guess, but not what the line says. Work out $30w + b$ and report it as it comes.
          es: Es una estimación sensata, pero no es lo que dice la recta. Calcula $30w + b$ y da el resultado tal cual.
          pt: É um palpite sensato, mas não é o que a reta diz. Calcule $30w + b$ e informe o resultado como vier.
  - name: storm_trust
    kind: text
    points: 2
    prompt:
      en: In two or three sentences, say what the slope means, with its units, and whether you trust the prediction for the storm, and why.
      es: En dos o tres frases, explica qué significa la pendiente, con sus unidades, y si confías en la predicción para la tormenta y por qué.
      pt: Em duas ou três frases, diga o que a inclinação significa, com suas unidades, e se você confia na previsão para a tempestade, e por quê.
    rubric:
      - points: 1
        say:
          en: Reads the slope as the change in hires per extra millimetre, on rainy days.
          es: Interpreta la pendiente como el cambio en los alquileres por cada milímetro más, en días lluviosos.
          pt: Interpreta a inclinação como a variação nos aluguéis a cada milímetro a mais, em dias chuvosos.
      - points: 1
        say:
          en: Distrusts the prediction because 30 mm is far outside the data, or because no count can have that value.
          es: Desconfía de la predicción porque 30 mm queda muy lejos de los datos, o porque ningún recuento puede tener ese valor.
          pt: Desconfia da previsão porque 30 mm está muito longe dos dados, ou porque nenhuma contagem pode ter esse valor.
