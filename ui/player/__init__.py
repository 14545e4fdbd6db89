"""The player's files: its modules and styles, and the libraries that it draws with."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

_HERE = Path(__file__).parent
PLOTLY, TEMML = "plotly.min.js", "temml.min.js"
MATHS_STYLES, MATHS_FONT = "Temml-STIX2.css", "STIXTwoMath.woff2"


@cache
def modules() -> dict[str, Path]:
    """Our own scripts, by name."""
    return {path.name: path for path in sorted(_HERE.glob("*.js"))}


@cache
def libraries() -> dict[str, Path]:
    """What others made, by name: see NOTICES.md."""
    plotly = Path(str(distribution("plotly").locate_file(f"plotly/package_data/{PLOTLY}")))
    vendored = {name: _HERE / "vendor" / name for name in (TEMML, MATHS_STYLES, MATHS_FONT)}
    return {PLOTLY: plotly, **vendored}


@cache
def styles(*extra: str) -> str:
    """The sheets that every page has, then these."""
    names = (
        "palette", "player", "controls", "captions", "markup", "sheet", "editor", "guide",
        "waiting", "narrow", "page", *extra,
    )  # fmt: skip
    return "\n".join((_HERE / f"styles/{name}.css").read_text("utf-8") for name in names)
