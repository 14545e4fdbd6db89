"""The `slopewalk` command: serve the app (the default), `fit`, or `export`."""

import argparse
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from lab.second_process import Start

ROOT = Path(__file__).parent

_ONE = (
    "target", "degree", "scale", "ridge", "method", "rate", "steps", "tol", "batch", "momentum",
    "test_size", "train_rows", "seed", "sheet", "header_row", "separator", "decimal", "encoding",
    "date_order", "true_slope", "true_intercept", "noise", "draw", "lang",
)  # fmt: skip
_MANY = ("features", "start", "types", "missing")
_NEGATIVE = r"-\.?[0-9]"
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports these signals


def run() -> NoReturn:
    """The command as a process of its own, which can be interrupted or lose its reader."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on blocks of rows, two are half as fast
    try:
        try:
            status = _quickly() if sys.argv[1:2] == ["fit"] else main()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        status = _PIPE_CLOSED
    except OSError as error:  # such as a full disk behind `> file`
        print(f"slopewalk: {error}", file=sys.stderr)
        status = 2
    os._exit(status)  # a usual exit would flush again, and take 0.1 s to unload the libraries


def _quickly() -> int:
    sys.path.insert(0, str(ROOT))
    from lab.second_process import process_with

    gc.disable()  # collecting while the libraries load takes a seventh longer, and frees nothing
    with process_with("sklearn.linear_model") as start:
        return main(start=start)


def main(arguments: Sequence[str] | None = None, start: Start = lambda job: job) -> int:
    """`start` sets scikit-learn's part of `fit` going."""
    # The app imports `core` and `lab` by those names, as it does under `streamlit run`.
    sys.path.insert(0, str(ROOT))
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("--") and given[0] != "--help"):
        given.insert(0, "serve")
    if given[0] == "serve":
        return _serve(given[1:])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would choose a code page without θ
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = _parser().parse_args(list(map(_shielded, given)))
    return _fit(options, start) if options.command == "fit" else _export(options)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def _shielded(argument: str) -> str:
    """argparse takes -1e-3, as a start or a missing mark, for a flag; but not after a space."""
    return re.sub(f"^(?={_NEGATIVE})", " ", argument)


def _unshielded(argument: str) -> str:
    return re.sub(f"^ (?={_NEGATIVE})", "", argument)


def _parser() -> argparse.ArgumentParser:
    from lab.kinds import Choice
    from lab.settings import BUNDLED, KINDS, LANGUAGES
    from ui.words import Text

    t = Text()
    parser = _Parser(prog="slopewalk", description=t("command.about"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("serve", help=t("command.serve"))
    fit = commands.add_parser("fit", help=t("command.fit"), description=t("command.fit"))
    fit.add_argument(
        "data", metavar="DATA", type=_unshielded, help=t("command.data", names=BUNDLED)
    )
    for name in (*_MANY, *_ONE):
        kind = KINDS[name]
        fit.add_argument(
            f"--{name.replace('_', '-')}",
            nargs="+" if name in _MANY else 1,
            action="extend",
            type=_unshielded,
            metavar="|".join(kind.options) if isinstance(kind, Choice) else None,
            help=t.get(f"command.flag.{name}") or t(f"setting.{name}"),
        )
    fit.add_argument(
        "--no-intercept", dest="intercept", action="store_const", const=["0"],
        help=t("command.flag.no_intercept"),
    )  # fmt: skip
    fit.add_argument("--json", action="store_true", help=t("command.flag.json"))
    export = commands.add_parser(
        "export", help=t("command.export"), description=t("command.export")
    )
    export.add_argument("folder", metavar="DIR", type=_unshielded)
    export.add_argument("--lang", choices=LANGUAGES, default="en")
    return parser


def _serve(flags: list[str]) -> int:
    from streamlit.web.cli import main as streamlit

    from ui.host.network import skip_public_address_lookup

    skip_public_address_lookup()  # Streamlit prints its addresses before it loads `app.py`
    streamlit(["run", str(ROOT / "app.py"), *flags], prog_name="slopewalk")
    return 0


def _fit(options: argparse.Namespace, start: Start) -> int:
    from lab.comparison import compare
    from lab.experiment import experiment
    from lab.messages import Refusal
    from lab.model import model_for
    from lab.referee import sklearn_job
    from lab.settings import BUNDLED, LANGUAGES, UPLOAD, Settings, read
    from lab.sources import from_disk
    from ui.terminal import as_json, printable, readable
    from ui.view import View
    from ui.words import Text

    t = Text(next((each for each in options.lang or () if each in LANGUAGES), "en"), flags=True)
    try:
        names = (*_ONE, *_MANY, "intercept")
        values = {name: read(name, getattr(options, name) or []) for name in names}
        upload = None if options.data in BUNDLED else from_disk(Path(options.data))
        view = View(Settings(data=UPLOAD if upload else options.data, **values), t, upload)
        referee = start(sklearn_job(model_for(view.table, view.settings)))
        result = experiment(view.table, view.settings)
    except Refusal as refusal:
        print(printable(f"slopewalk fit: {t.say(refusal.message)}"), file=sys.stderr)
        return 2
    comparison = compare(result.model, result, referee)
    print((as_json if options.json else readable)(view, result, comparison))
    return 0


def _export(options: argparse.Namespace) -> int:
    from pages import LESSONS
    from ui.export.site import write_site
    from ui.words import Text

    t = Text(options.lang)
    try:
        index = write_site(LESSONS, Path(options.folder), t)
    except OSError as error:
        message = t(
            "command.unwritable", name=str(error.filename or options.folder), why=error.strerror
        )
        print(f"slopewalk export: {message}", file=sys.stderr)
        return 2
    print(t("command.exported", name=str(index)))
    return 0


if __name__ == "__main__":
    run()
