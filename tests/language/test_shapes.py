from random import Random

from docparse.language import amounts
from docparse.language.amounts import amount_of


def test_an_amount_read_by_its_shape_is_the_one_read_directly():
    chance = Random(0)
    pieces = ["0", "1", "7", "23", "905", "000", ".", ",", ",", " ", "'", "e+08"]
    texts = [
        chance.choice(["", "", "$", "-", "(", "€ "])
        + "".join(chance.choices(pieces, k=chance.randint(1, 4)))
        + chance.choice(["", "", "%", ")", " million"])
        for _ in range(3000)
    ]
    found = list(map(amount_of, texts))
    assert found == [amounts._amount_of_shape(text.strip(), False) for text in texts]
    assert sum(map(bool, found)) > 500
