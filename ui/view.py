"""Everything a lesson needs in order to draw itself for one visitor."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lab.defaults import feature_of, features_of, target_of
from lab.experiment import Plan, spelled_out
from lab.settings import Settings
from lab.sources import Upload, table_for
from lab.table import Column, Table
from ui.words import Text


@dataclass(frozen=True)
class View:
    settings: Settings
    t: Text
    upload: Upload | None = None
    live: bool = False  # a drag is under way, and another change will follow at once

    @property
    def offline(self) -> bool:
        """Whether the scene is for a page with no server behind it."""
        return self.t.offline

    @cached_property
    def table(self) -> Table:
        return table_for(self.settings, self.upload)

    @cached_property
    def target(self) -> Column:
        return target_of(self.table, self.settings)

    def but(self, **changes: Any) -> View:
        return replace(self, settings=replace(self.settings, **changes))

    def with_plan(self, plan: Plan) -> View:
        """With the method, rate and steps that were chosen for the visitor written in."""
        return replace(self, settings=spelled_out(plan, self.settings))

    def on_one_feature(self) -> View:
        """With the target and the one feature of a line settled by name."""
        name, feature = self.table.reference, feature_of(self.table, self.settings)
        return self.but(target=name(self.target), feature=name(feature), features=(name(feature),))

    def on_all_features(self) -> View:
        """With the target and every chosen feature settled by name."""
        name, features = self.table.reference, features_of(self.table, self.settings)
        return self.but(target=name(self.target), features=tuple(map(name, features)))

    def unit(self, name: str) -> str:
        """The unit of a column, where it is known."""
        column = self.table.column(name)
        if column.type == "date":
            return self.t("unit.date")
        if len(column.levels) == 2:
            return f"1 = {column.levels[1]}"
        return self.t.get(f"unit.{self.table.bundled}.{name}", column.unit)

    def titled(self, name: str, label: str = "") -> str:
        """A column's name, or another `label`, with the column's unit, for an axis."""
        unit, label = self.unit(name), label or name
        return self.t("unit.after_name", name=label, unit=unit) if unit else label
