title:
  en: An image is a tensor
  es: Una imagen es un tensor
  pt: Uma imagem é um tensor
prompt:
  en: |
    A **tensor** is an array with any number of axes. That number is its **rank** (`ndim` in numpy; it is not the rank
    of linear algebra), and its **shape** lists the length of each axis. In an RGB image, `image[row][column]` holds
    one pixel's red, green and blue.

    Your photo is {{ WIDTH }} pixels wide and {{ HEIGHT }} pixels high.
  es: |
    Un **tensor** es un array con cualquier número de ejes. Ese número es su **rango** (`ndim` en numpy; no es el rango
    del álgebra lineal), y su **forma** enumera la longitud de cada eje. En una imagen RGB, `image[fila][columna]`
    guarda el rojo, el verde y el azul de un píxel.

    Tu foto mide {{ WIDTH }} píxeles de ancho y {{ HEIGHT }} de alto.
  pt: |
    Um **tensor** é um array com qualquer número de eixos. Esse número é sua **ordem** (*rank*, ou `ndim` no numpy; não
    é o posto da álgebra linear), e seu **formato** lista o comprimento de cada eixo. Em uma imagem RGB,
    `image[linha][coluna]` guarda o vermelho, o verde e o azul de um pixel.

    Sua foto tem {{ WIDTH }} pixels de largura e {{ HEIGHT }} de altura.
reference: [arrays, mistakes.arrays, generators.arrays]
variants: {with: draw_photo, count: 20}
parts:
  - name: photo_rank
    kind: number
    prompt:
      en: What is the rank of the photo's tensor?
      es: ¿Cuál es el rango del tensor de la foto?
      pt: Qual é a ordem do tensor da foto?
    answer: np.empty((HEIGHT, WIDTH, 3)).ndim
    mistakes:
      - id: no-colour-axis
        answer: np.empty((HEIGHT, WIDTH)).ndim
        say: &no-colour-axis
          en: That would be a grey image. Count the indices that you need to reach one number, such as one pixel's green.
          es: Eso sería una imagen en grises. Cuenta los índices que necesitas para llegar a un número, como el verde de un píxel.
          pt: Isso seria uma imagem em tons de cinza. Conte os índices necessários para chegar a um número, como o verde de um pixel.
  - name: photo_shape
    kind: array
    prompt:
      en: What is its shape?
      es: ¿Cuál es su forma?
      pt: Qual é o seu formato?
    answer: "[HEIGHT, WIDTH, 3]"
    mistakes:
      - {id: no-colour-axis, answer: "[HEIGHT, WIDTH]", say: *no-colour-axis}
      - id: width-first
        answer: "[WIDTH, HEIGHT, 3]"
        say:
          en: Screens give the width first, but the first index here picks a row. How many rows of pixels are there?
          es: Las pantallas dan primero el ancho, pero aquí el primer índice elige una fila. ¿Cuántas filas de píxeles hay?
          pt: As telas informam primeiro a largura, mas aqui o primeiro índice escolhe uma linha. Quantas linhas de pixels existem?
  - name: to_grey
    kind: function
    points: 2
    prompt:
      en: Write `to_grey(image)`. It gets an RGB image as a numpy array of 64-bit integers, and returns the matrix with the mean of each pixel's colours, unrounded.
      es: Escribe `to_grey(image)`. Recibe una imagen RGB como array de numpy de enteros de 64 bits y devuelve la matriz con la media de los colores de cada píxel, sin redondear.
      pt: Escreva `to_grey(image)`. Ela recebe uma imagem RGB como array do numpy de inteiros de 64 bits e retorna a matriz com a média das cores de cada pixel, sem arredondar.
    examples:
      - to_grey(np.array([[[255, 0, 0], [10, 20, 31]], [[0, 0, 0], [255, 255, 255]]]))
    hidden:
      - to_grey(np.array([[[1, 2, 4]]]))
      - to_grey(np.arange(27).reshape(3, 3, 3) ** 2 % 256)
    generate: {with: random_image, count: 8}
    mistakes:
      - id: wrong-axis
        like: grey_over_rows
        say:
          en: You averaged over the rows. The axis that you average over disappears, so pick the one that holds the colours.
          es: Promediaste sobre las filas. El eje sobre el que promedias desaparece, así que elige el que guarda los colores.
          pt: Você tirou a média sobre as linhas. O eixo usado na média desaparece, então escolha o que guarda as cores.
      - id: rounded-down
        like: grey_rounded_down
        say:
          en: Your means have lost their decimals. Divide with `/`, and store them in an array of floats.
          es: Tus medias han perdido los decimales. Divide con `/` y guárdalas en un array de floats.
          pt: Suas médias perderam as casas decimais. Divida com `/` e guarde-as em um array de floats.
