"""Times such as 3:41:07, as a number of minutes."""

import numpy as np
import pandas as pd
import pyarrow as pa

from lab.reading.amounts import Amounts

_TIME = (
    r"^(?P<minus>-?)(?:(?P<days>[0-9]{1,5}) days?,? )?(?P<first>[0-9]{1,6}):(?P<second>[0-5][0-9])"
    r"(?::(?P<third>[0-5][0-9]))?(?:[.,](?P<fraction>[0-9]{1,9}))?(?: ?(?P<half>[AaPp])[Mm])?$"
)
_SAMPLE = 200


def read_durations(cells: pd.Series[str]) -> Amounts | None:
    """None unless most cells with digits are times.

    3:41 is 3 minutes 41 seconds. If it was hours and minutes, the same number counts hours.
    """
    sample = cells[:_SAMPLE]
    if sample.str.fullmatch(_TIME).sum() <= sample.str.contains("[0-9]").sum() / 2:
        return None
    parts = cells.astype(pd.ArrowDtype(pa.large_string())).str.extract(_TIME).replace("", None)
    days, first, second, third = (
        parts[name].astype("float64[pyarrow]").to_numpy(np.float64, na_value=np.nan)
        for name in ("days", "first", "second", "third")
    )
    fraction = (
        ("0." + parts["fraction"].fillna("0")).astype("float64[pyarrow]").to_numpy(np.float64)
    )
    half = parts["half"].fillna("").str.lower().to_numpy()
    first = np.where(half == "", first, first % 12 + 12 * (half == "p"))
    with_hours = ~np.isnan(third) | ~np.isnan(days) | (half != "")
    long = 60 * (24 * np.nan_to_num(days) + first) + second + (np.nan_to_num(third) + fraction) / 60
    minutes = np.where(with_hours, long, first + (second + fraction) / 60)
    minutes *= np.where(parts["minus"].isna(), 1, -1)
    return Amounts(minutes, minutes, frozenset(), ("min",) if with_hours.any() else (), timed=True)
