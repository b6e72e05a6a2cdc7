"""The values that classes are made of."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Json = dict[str, Any]
Array = NDArray[Any]
Label = Hashable
Word = tuple[Label, ...]  # a hypothesis's labels at some points
# Points and hypotheses are integers, strings and tuples of these, so that JSON can hold them.
Point = Any
Hypothesis = Any

UNDEFINED = "*"  # in a partial class; in any other, a label like the rest


def plain(value: Any) -> Any:
    """A NumPy number or array as Python's own; anything else as it is."""
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value
