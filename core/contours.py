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


def arcs(
    curvatures: Array, directions: Array, excesses: Array, low: float, high: float, points: int = 80
) -> Array:
    """The parts of those ellipses that lie from `low` to `high` along the second direction.

    In a close-up of a long valley, few of a whole ellipse's points would be in view.
    """
    radii = np.sqrt(2 * excesses[:, None] / curvatures)
    ends = np.arcsin(np.clip([low, high] / np.maximum(radii[:, 1:], 1e-150), -1, 1))
    one_side = np.linspace(ends[:, 0], ends[:, 1], points, axis=1)
    angles = np.hstack([one_side, np.pi - one_side[:, ::-1], one_side[:, :1]])
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    offsets: Array = (radii[:, None] * circle) @ directions
    return offsets
