"""One column's text, and what it comes to as numbers. Each spelling is examined only once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core import Array, Rows
from lab.reading.amounts import Amounts, read_amounts, start_plainly
from lab.reading.dates import Dates, dates_from_numbers, read_dates
from lab.reading.durations import read_durations
from lab.reading.gaps import AMONG_NUMBERS
from lab.reading.look import Mask


@dataclass(frozen=True)
class Cells:
    """`amounts` and the masks have an entry for each of `spellings`, and `codes` for each row."""

    name: str
    spellings: pd.Series[str]
    codes: Rows | slice  # plain numbers are not worth sorting into spellings
    amounts: Amounts
    gaps: Mask

    @cached_property
    def numbers(self) -> Mask:
        return ~np.isnan(self.amounts.with_point) & ~self.gaps

    @cached_property
    def others(self) -> Mask:
        """The spellings that are neither a number nor a gap."""
        return ~self.numbers & ~self.gaps

    @cached_property
    def present(self) -> pd.Series[str]:
        return self.spellings[~self.gaps] if self.gaps.any() else self.spellings

    @cached_property
    def numeric_share(self) -> float:
        return self.share(self.numbers) if len(self.present) else 1.0

    @cached_property
    def dates(self) -> Dates:
        return read_dates(self.spellings)

    @cached_property
    def numbered_dates(self) -> Array | None:
        """As years, if these are numbers that could all but a few be dates."""
        if self.numeric_share <= 0.9:
            return None
        return dates_from_numbers(np.where(self.gaps, np.nan, self.amounts.with_point))

    @cached_property
    def counts(self) -> Rows:
        """How many rows have each spelling."""
        return np.bincount(np.arange(len(self.gaps))[self.codes], minlength=len(self.gaps))

    def count(self, which: Mask) -> int:
        """How many rows have one of these spellings."""
        return int(np.count_nonzero(which[self.codes]))

    def share(self, which: Mask) -> float:
        """The same, as a share of the rows without a gap."""
        return self.count(which) / max(self.count(~self.gaps), 1)

    def per_row(self, values: Array) -> Array:
        """From a value for each spelling."""
        return (np.where(self.gaps, np.nan, values) if self.gaps.any() else values)[self.codes]


def examine(name: str, texts: pd.Series[str], missing: frozenset[str]) -> Cells:
    codes: Rows | slice = slice(None)
    if start_plainly(texts):
        amounts = read_amounts(texts)
    else:
        codes, distinct = texts.factorize()
        texts = pd.Series(distinct, dtype="str")
        amounts = read_durations(texts) or read_amounts(texts)
    gaps = np.isnan(amounts.with_point) | bool(missing)
    if gaps.any():
        gaps[gaps] = texts[gaps].str.lower().isin(AMONG_NUMBERS | missing).to_numpy()
    return Cells(name, texts, codes, amounts, gaps)
