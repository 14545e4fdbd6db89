"""Lines of equal loss. The loss is quadratic, so they are exact ellipses and need no grid."""

import numpy as np

from .checks import Array


def ellipses(curvatures: Array, directions: Array, excesses: Array, points: int = 97) -> Array:
    """Offsets from the answer at which J − J* equals each of `excesses`, (levels, points, 2).

    `curvatures` (2,) and `directions` (2, 2) describe the bowl in the plane that is drawn.
    """
    angles = np.linspace(0, 2 * np.pi, points)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    radii = np.sqrt(2 * excesses[:, None, None] / curvatures)
    offsets: Array = (radii * circle) @ directions
    return offsets
