"""The one table of settings. It drives the controls, the link and the command's flags.

A field's name is its stable id: links in the wild depend on it. None means "choose for me".
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from lab.kinds import Choice, Flag, Kind, Number, Numbers, Text, Texts, read_as
from lab.messages import SettingName

UPLOAD = "upload"
BUNDLED = (
    "boston", "diabetes", "penguins", "noisy_line", "four_points",
    "anscombe_1", "anscombe_2", "anscombe_3", "anscombe_4",
)  # fmt: skip
METHODS = ("gd", "sgd", "minibatch", "momentum", "adam")
SEPARATORS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "bar": "|",
    "space": " ",
    "wide_comma": "，",
}
ENCODINGS = (
    "utf-8", "utf-16", "gbk", "gb18030", "big5", "shift_jis", "euc-kr",
    "cp1252", "latin-1", "cp1250", "cp1251", "cp850", "mac-roman",
)  # fmt: skip
LANGUAGES = ("en", "zh")
AUTO = "auto"

MOST_STEPS = 100_000
MOST_TERMS = 200
MOST_COLUMNS = 500
MOST_CELLS = 30_000_000  # more than the largest file holds, unless it is padded out or has powers
MOST_POINTS = 60
MOST_RATES = 10
MOST_DEGREE = 12
LONGEST_CODE = 2000  # characters

_RATE = Number(1e-200, 1e200)
_VALUE = Number(-1e75, 1e75)
_SEED = Number(0, 2**32 - 1, whole=True)


def _setting(default: Any, kind: Kind, *, shared: bool = False, of_data: bool = False) -> Any:
    """`shared` settings follow the visitor from lesson to lesson; the rest stay with one.

    Settings `of_data` mean nothing on another table, and are forgotten when the data change.
    """
    return field(default=default, metadata={"kind": kind, "shared": shared, "of_data": of_data})


@dataclass(frozen=True)
class Settings:
    """Everything a visitor can choose."""

    # Data
    data: str = _setting("boston", Choice((*BUNDLED, UPLOAD)), shared=True)
    target: str | None = _setting(None, Text(), shared=True, of_data=True)
    feature: str | None = _setting(None, Text(), shared=True, of_data=True)
    features: tuple[str, ...] | None = _setting(
        None, Texts(MOST_COLUMNS), shared=True, of_data=True
    )
    use: str = _setting("one", Choice(("one", "all")))
    test_size: float = _setting(0.3, Number(0, 0.99), shared=True)
    train_rows: int | None = _setting(None, Number(2, 500_000, whole=True), of_data=True)
    seed: int = _setting(0, _SEED, shared=True)
    points: tuple[float, ...] | None = _setting(
        None, Numbers(_VALUE, 4, 2 * MOST_POINTS), of_data=True
    )

    # The noisy line
    true_slope: float = _setting(6.0, Number(-1000, 1000), shared=True)
    true_intercept: float = _setting(4.0, Number(-1000, 1000), shared=True)
    noise: float = _setting(2.0, Number(0, 1000), shared=True)
    draw: int = _setting(0, _SEED, shared=True)

    # Reading a file
    sheet: str | None = _setting(None, Text(), shared=True)
    header_row: int | None = _setting(None, Number(0, 1000, whole=True), shared=True)
    separator: str | None = _setting(None, Choice(tuple(SEPARATORS)), shared=True)
    decimal: str | None = _setting(None, Choice(("point", "comma")), shared=True)
    encoding: str | None = _setting(None, Choice(ENCODINGS), shared=True)
    date_order: str | None = _setting(None, Choice(("dmy", "mdy")), shared=True)
    types: tuple[str, ...] = _setting((), Texts(MOST_COLUMNS), shared=True)
    missing: tuple[str, ...] = _setting((), Texts(20), shared=True)

    # Model
    intercept: bool = _setting(True, Flag(), shared=True)
    scale: str = _setting("standard", Choice(("standard", "none")))
    ridge: float = _setting(0.0, Number(0, 1e12), shared=True)
    degree: int = _setting(1, Number(1, MOST_DEGREE, whole=True))
    line: tuple[float, ...] | None = _setting(
        None, Numbers(Number(-1e150, 1e150), 2, 2), of_data=True
    )

    # Descent
    method: str | None = _setting(None, Choice(METHODS))
    rate: float | None = _setting(None, _RATE, of_data=True)
    rates: tuple[float, ...] = _setting(
        (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0), Numbers(_RATE, 1, MOST_RATES)
    )
    race: str = _setting("rates", Choice(("rates", "methods")))
    steps: int | None = _setting(None, Number(1, MOST_STEPS, whole=True), of_data=True)
    tol: float = _setting(0.0, Number(0, 1e12))
    start: tuple[float, ...] | None = _setting(
        None, Numbers(_VALUE, 1, MOST_TERMS + 1), of_data=True
    )
    batch: int = _setting(32, Number(1, 4096, whole=True))
    momentum: float | None = _setting(None, Number(0, 0.9999))

    # Single lessons
    curve: str = _setting("parabola", Choice(("parabola", "valleys", "plateau", "typed")))
    formula: str = _setting("x^2 + 2x", Text())
    residuals: str = _setting("squares", Choice(("sticks", "squares", "none")))
    best: bool = _setting(False, Flag())
    finish: bool = _setting(False, Flag())
    worked: tuple[str, ...] = _setting((), Texts(60), of_data=True)
    unfolded: int | None = _setting(None, Number(0, 50, whole=True))
    part: str = _setting("table", Choice(("table", "slices", "derivation", "turn")))
    code: str | None = _setting(None, Text(LONGEST_CODE))
    folds: int = _setting(5, Number(2, 20, whole=True))
    row: tuple[str, ...] = _setting((), Texts(MOST_TERMS), of_data=True)
    sweep: str = _setting("degree", Choice(("degree", "ridge")))

    # How it is shown
    view: str = _setting("contour", Choice(("contour", "compare", "surface")))
    charts: str = _setting("usual", Choice(("usual", "directions", "sum", "squares")))
    axis: str = _setting("linear", Choice(("linear", "log")))
    more_metrics: bool = _setting(False, Flag(), shared=True)
    step: int | None = _setting(None, Number(0, MOST_STEPS, whole=True), of_data=True)
    stop: str | None = _setting(None, Text())
    guess: str | None = _setting(None, Text())
    lang: str | None = _setting(None, Choice(LANGUAGES), shared=True)
    present: bool = _setting(False, Flag(), shared=True)
    controls: tuple[str, ...] | None = _setting(None, Texts(20))
    hold: bool = _setting(False, Flag())


KINDS: dict[str, Kind] = {each.name: each.metadata["kind"] for each in fields(Settings)}
DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Settings)}
SHARED = frozenset(each.name for each in fields(Settings) if each.metadata["shared"])
OF_DATA = frozenset(each.name for each in fields(Settings) if each.metadata["of_data"])
READING = (
    "sheet", "header_row", "separator", "decimal", "encoding", "date_order", "types", "missing",
)  # fmt: skip
CELLS = ("points", "row", "worked")  # these hold values from the table
TYPED = ("code", "worked")  # the learner's own work, which a stop keeps while they are away
NOISY_LINE = ("true_slope", "true_intercept", "noise", "draw")
# These change how a run is shown, never the run.
DISPLAY = frozenset({
    "view", "charts", "axis", "more_metrics", "step", "lang", "present", "controls", "hold",
    "residuals", "best", "row", "folds", "unfolded", "worked", "guess", "part",
})  # fmt: skip
# A change to the first leaves the others with no meaning.
OUTDATES = {
    "target": ("points", "line"),
    "feature": ("points", "line"),
    "features": ("start",),
    "intercept": ("start",),
    "use": ("start",),
    "scale": ("start",),
    "curve": ("start", "rate"),
    **dict.fromkeys(NOISY_LINE, ("points",)),
}


def read(name: str, texts: list[str]) -> Any:
    """The value of setting `name` that `texts` spell. No text at all means the default."""
    kind = KINDS[name]
    if not texts:
        return DEFAULTS[name]
    if DEFAULTS[name] is None and not isinstance(kind, Texts):
        said = texts[-1].strip()
        if not said or (said == AUTO and not isinstance(kind, Text)):
            return None
    return read_as(kind, SettingName(name), texts)


def write(name: str, value: Any) -> list[str]:
    """The text that `read` turns back into `value`."""
    if value is not None:
        return KINDS[name].write(value)
    return [] if isinstance(KINDS[name], Text | Texts) else [AUTO]


def with_entry(entries: Sequence[str], key: str, text: str) -> list[str]:
    """A list of `key=text` entries, with one of them replaced; or, with no text, taken out."""
    others = [each for each in entries if not each.startswith(f"{key}=")]
    return [*others, f"{key}={text}"] if text else others


def write_all(values: Mapping[str, Any]) -> dict[str, list[str]]:
    """`write`, for several settings."""
    return {name: write(name, value) for name, value in values.items()}
