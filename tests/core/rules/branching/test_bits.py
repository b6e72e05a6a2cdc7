"""The machine instructions against their plain definitions."""

import os
import subprocess
import sys

import numba
import numpy as np

from verifier.runtime import compiling
from verifier.runtime.bits import all_at_least, extract, forward, lanes, popcount, popcounts


def each_instruction(words, results):
    words, results = forward(words), forward(results)
    for i in range(1, words.shape[1]):
        word, mask = words[0, i, 0], words[0, i - 1, 1]
        counts = popcounts(lanes(words, 0, i, 1) & mask) + popcounts(lanes(words, 0, i, 0))
        results[i, 0], results[i, 1] = extract(word, mask), popcount(word)
        results[i, 2] = all_at_least(40, counts, 100 - counts)


def test_they_agree():
    words = np.random.default_rng(0).integers(2**64, size=(1, 200, 16), dtype=np.uint64)
    words[0, ::3, 0] = words[0, ::5, 1] = 2**64 - 1
    words[0, ::7, 1] = 0
    plain, compiled = np.zeros((2, 200, 3), np.uint64)
    each_instruction(words, plain)
    compiling._numba()
    numba.njit(each_instruction)(words, compiled)
    assert np.array_equal(plain, compiled)
    assert len(np.unique(plain[:, 2])) > 20


def test_they_agree_on_a_processor_with_no_extensions():
    settings = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    subprocess.run([sys.executable, __file__], env=os.environ | settings, check=True)


if __name__ == "__main__":
    test_they_agree()
