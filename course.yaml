title:
  en: Machine learning by hand
  es: Aprendizaje automático a mano
  pt: Aprendizado de máquina à mão
language: en
assignments:
  - id: warm-up
    title: {en: Warm-up, es: Calentamiento, pt: Aquecimento}
    exercises: [warm-up-descent, warm-up-entropy, warm-up-follows]
