def media(valores):
    return sum(valores) / len(valores)


def proporciones(recuentos):
    return [r / sum(recuentos) for r in recuentos if r > 0]
