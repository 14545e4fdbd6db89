"""One step governs the page: what is said of each is checked against a plain loop."""

import base64
import re

import numpy as np
import pytest
from sklearn import metrics

from lab.sources import Upload
from pages import LESSONS
from tests.course.showing import Visit
from tests.known import LSTAT, PRICE, row_by_row
from ui.scene import Live
from ui.words.numbers import number

ZIGZAG = "/line?scale=none&rate=0.009&steps=1500&test_size=0"
ENDINGS = r"(?i)converge|diverge|unfinished|oscillat|stopped|wins|winner|tie\b"
RAW = np.c_[np.ones(506), LSTAT]


def at(series, frame):
    return series.values[min(frame, len(series.values) - 1), 0]


def said(remarks, frame):
    remark = remarks.options[int(at(remarks.which, frame))]
    parts = (
        number(at(each.values, frame)) if isinstance(each, Live) else each for each in remark.text
    )
    return f"{remark.heading} {''.join(parts)}".strip()


def arrays(html, name):
    return [
        np.frombuffer(base64.b64decode(each)) for each in re.findall(f'data-{name}="(.+?)"', html)
    ]


@pytest.mark.parametrize(
    ("lesson", "preset"),
    [
        (a.id, b)
        for a in LESSONS
        for b in a.presets
        if a.id in ("curve", "line", "rates", "features")
    ],
)
def test_no_ending_is_told_before_it_is_reached(lesson, preset):
    visit = Visit(f"/{lesson}").open(preset)
    stage, steps = visit.page.stage, visit.page.stage.timeline.steps.values[0]
    badged = [each for row in stage.rows for each in row.panels if each.meanwhile]
    shortest = min((each.run.steps for each in visit.runs), default=steps[-1])
    assert len(badged) == (len(visit.runs) if lesson == "rates" else 0)
    for frame in np.flatnonzero(steps < shortest):
        assert not re.search(
            ENDINGS, " ".join(said(each.meanwhile, frame) for each in (stage, *badged))
        )
    lost = {mark.lost for row in stage.rows for each in row.panels for mark in each.marks}
    assert lost <= {None, "out of view"}


@pytest.mark.parametrize("rate", [1e-7, 0.004, 0.009, 0.00945, 0.01])
def test_the_banner_is_true_of_each_step(rate):
    stage = Visit(f"/line?scale=none&rate={rate}&steps=200&test_size=0&start=30,-0.7").page.stage
    theta = np.array([30, -0.7])
    start = np.mean((RAW @ theta - PRICE) ** 2) / 2
    for step in range(200):
        loss, text = np.mean((RAW @ theta - PRICE) ** 2) / 2, said(stage.meanwhile, step)
        assert f"The loss is {number(loss)}" in text
        claims = {
            "down from": loss < start,
            "up from": loss > start,
            "about the same as": abs(loss / start - 1) < 0.01,
            "Close to the minimum": loss <= 1.01 * 19.241484,
            "At the start.": step == 0,
        }
        assert [claims[words] for words in claims if words in text] == [True]
        theta = theta - rate * RAW.T @ (RAW @ theta - PRICE) / 506


def test_the_table_has_the_scores_and_coefficients_of_every_frame():
    visit = Visit(f"{ZIGZAG}&more_metrics=1")
    html, path = visit.page.details(), row_by_row(RAW, PRICE, 0.009, 1500)
    [steps], values = arrays(html, "steps"), np.array(arrays(html, "values"))
    assert steps.tolist() == visit.page.stage.timeline.steps.values[0].tolist()
    for frame in (0, 3, 250, -1):
        theta = path[int(steps[frame])]
        predicted = RAW @ theta
        scores = (
            metrics.mean_absolute_error, metrics.root_mean_squared_error, metrics.r2_score,
            metrics.mean_squared_error, metrics.mean_squared_log_error,
        )  # fmt: skip
        expected = [*(score(PRICE, predicted) for score in scores), *theta]
        assert values[: len(expected), frame] == pytest.approx(expected, rel=1e-7)


def test_a_large_table_is_scored_at_few_steps_and_at_the_one_asked_for():
    rows = np.random.default_rng(0).normal(size=(60_000, 2)).round(3)
    file = Upload("large", "\n".join(["x,y", *(f"{x},{x + e}" for x, e in rows.tolist())]).encode())
    [steps] = arrays(Visit("/line?data=upload&steps=100&step=37", file).page.details(), "steps")
    assert len(steps) < 20 and {0, 37, 100} <= set(steps)


def test_the_last_step_shows_no_update():
    for link in (ZIGZAG, "/curve"):
        stage = Visit(link).page.stage
        updates, last = ("".join(a.html for a in b) for b in (stage.readouts, stage.last_readouts))
        assert "leftarrow" in updates and last and "leftarrow" not in last


def test_compared_runs_are_judged_at_the_same_step():
    _, raw, standard = Visit("/line?view=compare&test_size=0&step=140").page.stage.rows[0].panels
    assert (raw.badge.heading, standard.badge.heading) == ("unfinished", "converged")


def test_each_degree_has_the_verdict_that_choosing_it_gives():
    remarks = Visit("/overfit?degree=1").page.stage.meanwhile
    for degree in (1, 2, 4, 7):
        verdict = Visit(f"/overfit?degree={degree}").page.stage.verdict
        assert said(remarks, degree - 1) == f"{verdict.heading} {verdict.text}"


def test_the_splits_are_counted_as_they_pile_up():
    scores = [Visit(f"/evaluate?seed={seed}").model for seed in range(3)]
    train, test = np.array([each.rmse(each.problem.exact) for each in scores]).T
    text = said(Visit("/evaluate").page.stage.meanwhile, 2)
    assert f"from {number(test.min())} to {number(test.max())}" in text
    assert f"in {(test < train).sum()} of 3." in text


def test_on_the_bottom_of_a_curve_no_way_is_uphill():
    remarks = Visit("/curve?rate=0.5").page.stage.meanwhile
    assert "goes left" in said(remarks, 0) and "does not move" in said(remarks, 1)


def test_the_handles_stay_on_the_learners_line_while_descent_finishes():
    def handles(link):
        return [each.handles for each in Visit(link).page.stage.rows[0].panels]

    assert handles("/by-hand?line=30,1&finish=1") == handles("/by-hand?line=30,1")
