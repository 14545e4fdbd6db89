"""Seeded random links and controls, on awkward data. FUZZ_SEEDS=500 makes a longer run."""

import json
import os
import random
import re
from urllib.parse import urlencode

import numpy as np
import pytest

from lab.kinds import Choice, Flag
from lab.settings import KINDS
from lab.sources import Upload
from pages import LESSONS
from tests.course.showing import Visit
from ui.events import Change, from_json
from ui.words.markup import joined

SIZES = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "20",
    "0.5",
    "0.97",
    "300",
    "1e-12",
    "1e-5",
    "0.01",
    "1e5",
    "1e12",
    "1e70",
]
JUNK = [
    "",
    " ",
    "-1",
    "nan",
    "inf",
    "1e999",
    "<b>",
    "@0",
    "@2",
    "auto",
    "９",
    "1,2",
    "x" * 400,
    "\0",
    "{0}",
]
LIKELY = {
    "target": ["MEDV", "CHAS", "B", "@1", "@3", "sex", "y"],
    "feature": ["RM", "CHAS", "@1", "@2", "sex", "x"],
    "features": ["", "RM", "RM,RM,AGE", "@1", "@1,@2", "species"],
    "start": ["0,0", "5", "1e70,-1e70", "30,-4", "1e-70,3"],
    "line": ["0,0", "1e140,-1e140", "3,0.5"],
    "points": ["1,1,1,2", "1,1,2,1", "0,0,1e70,1e70,3,4", "1,2,3,4,5", "1e-70,0,2e-70,0"],
    "rates": ["1e-12,1e12", "1,1", "2", "1e-200,1e200,0.1", "0.001,0.1,0.5,1.9,2,2.1,3,4,5,6"],
    "formula": ["1/x", "x", "sqrt(x)", "abs(x)", "exp(exp(x))", "tan(x)", "-x^2", "x-x",
                "ln(-x)", "x^x", "1e308x^9", "sin(1/x)"],
    "types": ["@1=category", "@1=text", "@2=date", "nonsense"],
    "steps": ["1", "2", "9", "50", "2000"],
    "guess": ["check", "up", "diverged", "<b>"],
    "controls": ["rate", "nothing"],
}  # fmt: skip


def tables():
    rng = np.random.default_rng(0)
    plain = rng.normal(size=(30, 3))
    shapes = {
        "one row": plain[:1],
        "two rows": plain[:2],
        "constant target": np.c_[plain[:, :2], np.full(30, 0.1)],
        "zero target": np.c_[plain[:, :2], np.zeros(30)],
        "wide": rng.normal(size=(6, 25)),
        "one column": plain[:, :1],
        "huge": plain * 1e60,
        "too huge": plain * 1e200,
        "tiny": plain * 1e-60,
        "uneven": plain * [1e-30, 1e30, 1],
        "offset": plain + 1e13,
        "perfect": np.c_[plain[:, :2], plain[:, 0] * 2],
        "twins": plain[:, [0, 0, 1]],
    }
    for name, values in shapes.items():
        head = ",".join(f"c{i}" for i in range(values.shape[1]))
        yield (
            name,
            "\n".join([head, *(",".join(map(repr, row)) for row in values.tolist())]).encode(),
        )


TABLES = dict(tables())


def random_text(rng, lesson, name):
    kind = KINDS[name]
    if rng.random() < 0.08:
        return rng.choice(JUNK)
    if name == "stop":
        return rng.choice([each.id for each in lesson.guide.stops] + [""] * 6)
    if isinstance(kind, Choice | Flag):
        return rng.choice(getattr(kind, "options", "01"))
    return rng.choice(LIKELY.get(name, SIZES))


def words_in(value):
    if isinstance(value, dict):
        shown = (
            each
            for name, each in value.items()
            if name
            not in ("link", "notice", "value", "also", "event", "memory", "refused", "glossary")
        )
        return " ".join(map(words_in, shown))
    return (
        " ".join(map(words_in, value))
        if isinstance(value, list)
        else value
        if isinstance(value, str)
        else ""
    )


def check(visit):
    if not visit.scene["rows"]:  # only a file can leave a lesson with nothing to show
        assert visit.view.settings.data == "upload" and visit.scene["controls"]
        return False
    said = words_in(visit.scene) + " " + re.sub("<[^>]+>", " ", joined(visit.shown.details()))
    assert not re.search(r"\b((?i:nan|inf)|None)\b|[0-9,]{25}", said.replace("x" * 400, ""))
    for panel in (panel for row in visit.shown.scene.rows for panel in row.panels):
        layout = json.loads(panel.figure.json)["layout"] if panel.figure else {}
        axes = [
            each["range"] for name, each in layout.get("scene", layout).items() if "axis" in name
        ]
        assert all(low != high for low, high in panel.ranges or axes), panel.id
    for result in visit.runs:
        problem, loss = result.model.problem, result.run.loss
        scale = np.mean(problem.y**2) + loss[0]
        if result.verdict == "converged":
            assert loss[-1] <= 1.01 * problem.floor + 1e-8 * scale
        if loss[-1] > 1e9 * scale and not result.plan.method.normalised:
            assert result.verdict == "diverged"
    return True


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_SEEDS", 25))))
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_no_link_or_control_breaks_a_lesson(lesson, seed):
    rng = random.Random(f"{lesson.id}{seed}")
    names = [name for name in lesson.usual if rng.random() < 0.25]
    query = {name: random_text(rng, lesson, name) for name in names}
    table = rng.choice(list(TABLES))
    if rng.random() < 0.5:
        query["data"] = "upload"
    print(table, query)
    visit = Visit(f"/{lesson.id}?{urlencode(query)}", Upload("file", TABLES[table]))
    for _ in range(4):
        if check(visit) and rng.random() < 0.15:
            assert all(make() for make in visit.shown.downloads.values())
        buttons = visit.scene.get("verdict", {}).get("actions")
        if buttons and rng.random() < 0.4:
            event = from_json(rng.choice(buttons)["event"])
        else:
            name = rng.choice(list(lesson.usual))
            event = Change({name: [random_text(rng, lesson, name)]})
        print(event)
        visit.send(event)
