"""Taking a visitor's file, and letting them say how it is to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, get_args

from lab.defaults import features_of
from lab.messages import Refusal
from lab.reading.options import Options, Progress, options_of
from lab.settings import ENCODINGS, SEPARATORS, UPLOAD, Settings, read, with_entry
from lab.sources import Upload
from lab.table import ColumnType, Table
from ui.events import ChangeReading
from ui.lesson import AnyLesson, Values
from ui.scene import Control
from ui.session.visitor import Rejected, Visitor
from ui.view import View
from ui.words import Text
from ui.words.markup import message_box

_FOR_ANY = {"decimal": ("point", "comma"), "date_order": ("dmy", "mdy")}
_FOR_TEXT = {"separator": tuple(SEPARATORS), **_FOR_ANY, "encoding": ENCODINGS}


@dataclass(frozen=True)
class FileForm:
    """What stands beside the box for a file. Each control sends a `ChangeReading`."""

    name: str = ""  # of the file that `RemoveFile` would remove
    failure: str = ""  # why it could not be used, as markup
    reading: Sequence[Control] = ()
    # Each column's name and menu, by position.
    column_types: Mapping[str, tuple[str, Control]] = field(default_factory=dict)


def choose(visitor: Visitor, lesson: AnyLesson, upload: Upload, progress: Progress) -> None:
    """A new file is read afresh, unless a link that was waiting for it says how."""
    settings = visitor.view(lesson).settings
    visitor.choosing_file = True
    options = options_of(settings) if _waiting(visitor, lesson) else Options()
    _try(visitor, lesson, upload, options, progress)


def remove(visitor: Visitor, lesson: AnyLesson) -> None:
    if visitor.rejected:
        visitor.rejected = None
        return
    visitor.upload = None
    visitor.move_on()
    visitor.choices.forget(UPLOAD)
    visitor.choices.set(lesson, asdict(Options()))


def change_reading(
    visitor: Visitor, lesson: AnyLesson, event: ChangeReading, progress: Progress
) -> None:
    """For the file that was rejected, if there is one; else for the one in use."""
    name, texts, rejected = event.setting, [event.text], visitor.rejected
    if name == "missing":
        texts = [mark.strip() for mark in event.text.split(";")]
    elif name == "types":  # "@2=date" declares a column's type, and "@2=" takes that back
        column, _, kind = event.text.rpartition("=")
        texts = with_entry(visitor.view(lesson).settings.types, column, kind)
    if rejected:
        try:
            options = replace(rejected.options, **{name: read(name, texts)})
        except Refusal as refusal:
            visitor.rejected = replace(rejected, why=refusal.message)
        else:
            _try(visitor, lesson, rejected.upload, options, progress)
    elif name == "sheet" and visitor.upload:
        _change_sheet(visitor, lesson, visitor.upload, event.text or None, progress)
    else:
        visitor.change(lesson, {name: texts})


def file_form(visitor: Visitor, view: View) -> FileForm:
    t, options = view.t, options_of(view.settings)
    if rejected := visitor.rejected:
        name, reading = rejected.upload.name, _reading(t, rejected.options, ())
        why = t("upload.failed", name=name, why=rejected.why)
        return FileForm(name, message_box(why, "bad"), reading)
    if not view.upload:
        return FileForm()
    if view.settings.data != UPLOAD:
        return FileForm(view.upload.name)
    table = view.upload.last_table
    sheets = table.origin.sheets if table and table.origin else ()
    types = _types(t, options, table) if table else {}
    return FileForm(view.upload.name, "", _reading(t, options, sheets), types)


def _waiting(visitor: Visitor, lesson: AnyLesson) -> bool:
    """Whether the settings are for a file that is not here, as after a reload."""
    return not visitor.upload and visitor.view(lesson).settings.data == UPLOAD


def _try(
    visitor: Visitor, lesson: AnyLesson, upload: Upload, options: Options, progress: Progress
) -> None:
    """Only a file that can be used replaces the data that the visitor had."""
    try:
        _usable(upload, options, progress)
    except Refusal as refusal:
        visitor.rejected = Rejected(upload, options, refusal.message)
    else:
        _take(visitor, lesson, upload, asdict(options))


def _usable(upload: Upload, options: Options, progress: Progress) -> Table:
    """The table, if it has a target and something to predict it from."""
    table = upload.table(options, progress)
    features_of(table, Settings())
    return table


def _take(visitor: Visitor, lesson: AnyLesson, upload: Upload, values: Values) -> None:
    if not _waiting(visitor, lesson):
        visitor.choices.forget(UPLOAD)
    visitor.upload, visitor.rejected = upload, None
    visitor.move_on()
    visitor.choices.set(lesson, {"data": UPLOAD, **values})


def _change_sheet(
    visitor: Visitor, lesson: AnyLesson, upload: Upload, sheet: str | None, progress: Progress
) -> None:
    """Another sheet is another table. Chosen columns carry over by name, never by position."""
    settings = visitor.view(lesson).settings
    options = replace(options_of(settings), sheet=sheet, types=())
    try:
        old, new = upload.table(options_of(settings)), _usable(upload, options, progress)
        moved = {each.name: new.reference(each) for each in new.columns}

        def carried(*references: str | None) -> tuple[str, ...]:
            names = (each.name for each in old.listed(tuple(filter(None, references))))
            return tuple(moved[name] for name in names if name in moved)

        values: dict[str, Any] = {"features": carried(*settings.features or ()) or None}
        for name in ("target", "feature"):
            values[name] = next(iter(carried(getattr(settings, name))), None)
    except Refusal as refusal:
        visitor.notices = [refusal.message]
    else:
        _take(visitor, lesson, upload, asdict(options) | values)


def _reading(t: Text, options: Options, sheets: Sequence[str]) -> list[Control]:
    menus = {"sheet": [(f"@{i}", name) for i, name in enumerate(sheets, 1)]} if sheets else {}
    for name, ids in (_FOR_ANY if sheets else _FOR_TEXT).items():
        menus[name] = [(each, t.get(f"option.{name}.{each}", each)) for each in ids]
    controls, auto = [], ("", t("option.auto"))
    for name, choices in menus.items():
        value = getattr(options, name) if getattr(options, name) in dict(choices) else ""
        controls.append(Control("menu", name, t(f"setting.{name}"), value, [auto, *choices]))
    line = "" if options.header_row is None else str(options.header_row)
    return controls + [
        Control("text", name, t(f"setting.{name}"), text, hint=t(f"upload.hint.{name}"))
        for name, text in (("header_row", line), ("missing", "; ".join(options.missing)))
    ]


def _types(t: Text, options: Options, table: Table) -> dict[str, tuple[str, Control]]:
    kinds = {"": t("option.auto")} | {
        each: t(f"option.type.{each}") for each in get_args(ColumnType)
    }
    declared, menus = {entry.rpartition("=")[0] for entry in options.types}, {}
    for column in table.columns:
        name = table.reference(column)
        value = f"{name}={column.type if name in declared else ''}"
        choices = [(f"{name}={kind}", label) for kind, label in kinds.items()]
        menus[name] = column.name, Control("menu", "types", t("setting.types"), value, choices)
    return menus
