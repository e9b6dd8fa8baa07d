title:
  en: Followers and followed
  es: Seguidores y seguidos
  pt: Seguidores e seguidos
prompt:
  en: |
    Rows follow columns: $C_{ij} = 1$ when $i$ follows $j$. So an account's row and its column answer different
    questions. These are the five accounts of a club, numbered from 0:

    $$C = {{ CLUB | matrix }}$$
  es: |
    Las filas siguen a las columnas: $C_{ij} = 1$ cuando $i$ sigue a $j$. Por eso la fila y la columna de una cuenta
    responden a preguntas distintas. Estas son las cinco cuentas de un club, numeradas desde 0:

    $$C = {{ CLUB | matrix }}$$
  pt: |
    As linhas seguem as colunas: $C_{ij} = 1$ quando $i$ segue $j$. Por isso a linha e a coluna de uma conta respondem a
    perguntas diferentes. Estas são as cinco contas de um clube, numeradas a partir de 0:

    $$C = {{ CLUB | matrix }}$$
reference: [relations, mistakes.relations, generators.relations]
variants: {with: draw_club, count: 20}
parts:
  - name: follower_counts
    kind: array
    prompt:
      en: How many followers has each account? List the five numbers, starting with account 0.
      es: ¿Cuántos seguidores tiene cada cuenta? Escribe los cinco números en una lista, empezando por la cuenta 0.
      pt: Quantos seguidores tem cada conta? Escreva os cinco números em uma lista, começando pela conta 0.
    answer: np.sum(CLUB, axis=0)
    mistakes:
      - id: row-for-column
        answer: np.sum(CLUB, axis=1)
        say: &row-for-column
          en: A row shows whom an account follows. Its followers are in its column.
          es: Una fila muestra a quién sigue una cuenta. Sus seguidores están en su columna.
          pt: Uma linha mostra quem a conta segue. Os seguidores dela estão na sua coluna.
  - name: followed_counts
    kind: array
    prompt:
      en: And how many accounts does each one follow?
      es: ¿Y a cuántas cuentas sigue cada una?
      pt: E quantas contas cada uma segue?
    answer: np.sum(CLUB, axis=1)
    mistakes:
      - id: column-for-row
        answer: np.sum(CLUB, axis=0)
        say:
          en: A column shows an account's followers. Those that it follows are in its row.
          es: Una columna muestra los seguidores de una cuenta. Aquellas a las que sigue están en su fila.
          pt: Uma coluna mostra os seguidores de uma conta. As que ela segue estão na sua linha.
  - name: followers
    kind: function
    points: 2
    prompt:
      en: Write `followers(m, account)`. It gets such a matrix as a numpy array, and returns the numbers of that account's followers in rising order, as a flat list or array, perhaps empty.
      es: Escribe `followers(m, account)`. Recibe una matriz así como array de numpy y devuelve los números de los seguidores de esa cuenta en orden creciente, como lista o array plano, quizá vacío.
      pt: Escreva `followers(m, account)`. Ela recebe uma matriz dessas como array do numpy e retorna os números dos seguidores dessa conta em ordem crescente, como lista ou array plano, talvez vazio.
    examples:
      - followers(np.array([[0, 1, 1], [0, 0, 1], [0, 1, 0]]), 2)
      - followers(np.array([[0, 1, 1], [0, 0, 1], [0, 1, 0]]), 0)
    hidden:
      - followers(np.tri(6, k=-1, dtype=int), 1)
    generate: {with: random_account, count: 10}
    mistakes:
      - {id: row-for-column, like: followed, say: *row-for-column}
      - id: column-itself
        like: followers_as_column
        say:
          en: You return the column of 0s and 1s. Return the places where it holds a 1.
          es: Devuelves la columna de ceros y unos. Devuelve las posiciones en que tiene un 1.
          pt: Você retorna a coluna de zeros e uns. Retorne as posições em que ela tem um 1.
