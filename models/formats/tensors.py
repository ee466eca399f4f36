from typing import Any

from numpy.typing import NDArray

Tensor = NDArray[Any]
