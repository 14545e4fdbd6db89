"""Turn what callers pass into arrays of the right shape, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .indicators import Indicators

Array = NDArray[np.float64]
Rows = NDArray[np.intp]
Features = Array | Indicators
Matrix = ArrayLike | Indicators  # whatever a caller may give as X

# The loss squares the data, and a raw coefficient divides one column by another. Within
# these magnitudes neither overflows a float.
LARGEST = 1e75
SMALLEST = 1e-75

# For functions that a diverging run passes through: there, infinity is an answer, not a fault.
may_overflow = np.errstate(over="ignore", invalid="ignore")


def finite(values: ArrayLike, name: str) -> Array:
    """`values` as floats, with no NaN or infinity among them."""
    try:
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, in rows of equal length") from error
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity")
    return array


def as_features(X: Matrix) -> Features:
    """Features as (rows, columns). A flat array is one column."""
    if isinstance(X, Indicators):
        return X
    array = finite(X, "X")
    if array.ndim not in (1, 2):
        raise ValueError(f"X must have shape (rows,) or (rows, columns), not {array.shape}")
    return array[:, None] if array.ndim == 1 else array


def as_target(y: ArrayLike, name: str = "y") -> Array:
    """One value a row, as (rows,).

    A column of shape (rows, 1) is flattened: subtracted from a flat array it would
    broadcast to a rows × rows table and give a wrong loss without any error.
    """
    array = finite(y, name)
    if array.ndim != 1 and array.shape[1:] != (1,):
        raise ValueError(f"{name} must have shape (rows,) or (rows, 1), not {array.shape}")
    return array.reshape(-1)


def as_rows(X: Matrix, y: ArrayLike, at_least: int = 1) -> tuple[Features, Array]:
    """Features and target for the same rows."""
    features, target = as_features(X), as_target(y)
    if len(features) != len(target):
        raise ValueError(f"X has {len(features)} rows but y has {len(target)}")
    if len(target) < at_least:
        raise ValueError(f"too few rows: {at_least} needed, {len(target)} given")
    return features, target


def as_parameters(values: ArrayLike, name: str, size: int | None = None) -> Array:
    """A flat θ, of `size` values if that is given."""
    theta = finite(values, name).reshape(-1)
    if size not in (None, len(theta)):
        raise ValueError(f"{name} needs {size} values, not {len(theta)}")
    return theta


def not_negative(values: ArrayLike, name: str) -> Array:
    """`values` as floats, none below zero."""
    array = finite(values, name)
    if (array < 0).any():
        raise ValueError(f"{name} must be zero or more")
    return array


def positive(values: ArrayLike, name: str) -> Array:
    """`values` as floats, all above zero."""
    array = finite(values, name)
    if (array <= 0).any():
        raise ValueError(f"{name} must be above zero")
    return array
