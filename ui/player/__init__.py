"""The player's files: its modules, its styles, and plotly.js from the `plotly` package."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

_HERE = Path(__file__).parent
PLOTLY = "plotly.min.js"


@cache
def scripts() -> dict[str, Path]:
    """Every script, by the name under which it is served."""
    plotly = Path(str(distribution("plotly").locate_file(f"plotly/package_data/{PLOTLY}")))
    return {PLOTLY: plotly, **{path.name: path for path in sorted(_HERE.glob("*.js"))}}


@cache
def styles(*extra: str) -> str:
    """The sheets that every page has, then these."""
    names = ("palette", "player", "controls", "captions", "waiting", "narrow", "page", *extra)
    return "\n".join((_HERE / f"styles/{name}.css").read_text("utf-8") for name in names)
