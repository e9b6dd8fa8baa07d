"""Names for the kinds of array that the course works with."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Vector = Array
Matrix = Array
