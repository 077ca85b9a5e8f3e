from random import Random

from searchlab.core.bits import product
from searchlab.engine.functions import entry


def scattered(word):
    # A compiler that rules out overflow drops the last mask, since both factors are positive.
    return product(word & 0xFFFFFFFF, 0x2545F4914F6CDD1D) & (1 << 63) - 1


def test_a_product_that_overflows_keeps_its_low_bits():
    compiled, words = entry(scattered), Random(1).sample(range(1 << 32), 100)
    assert list(map(compiled, words)) == list(map(scattered, words))
