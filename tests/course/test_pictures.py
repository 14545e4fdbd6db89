"""The pictures show the run's own numbers, checked against loops and fits made here."""

import json
import random
import re
from urllib.parse import urlencode

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

from lab.sources import Upload
from pages import LESSONS
from pages.features.plane import _MOST_DOTS
from tests.course.showing import Visit
from tests.course.test_steps import arrays
from tests.course.test_unbreakable import TABLES, random_text
from tests.known import LSTAT, PRICE
from ui.charts import points
from ui.events import Change

RAW = "test_size=0&scale=none&steps=60"
X = np.column_stack([np.ones(len(PRICE)), LSTAT])
BEST = np.linalg.lstsq(X, PRICE)[0]


def loss(theta):
    return np.mean((X @ theta - PRICE) ** 2) / 2


def marks(panel, kind, role=""):
    return [each for each in panel.marks if each.kind == kind and each.role.startswith(role)]


def places(mark):
    return np.stack([mark.x.values, mark.y.values], axis=-1)


def unit(vector):
    return vector / np.linalg.norm(vector)


@pytest.mark.parametrize(("rate", "factor"), [(0.009, "−0.906"), (0.01, "−1.12")])
def test_each_direction_shrinks_by_its_own_factor(rate, factor):
    panel = Visit(f"/line?{RAW}&rate={rate}").shown.extras["directions"]()
    for role, c in zip(("flat", "steep"), np.linalg.eigvalsh(X.T @ X / len(X)), strict=True):
        shares = marks(panel, "trail", role)[0].y.values[:, 0]
        assert len(shares) > 9
        assert shares == pytest.approx((1 - rate * c) ** np.arange(len(shares)), abs=1e-9)
    assert marks(panel, "label", "steep")[0].label.endswith(f"= {factor}")
    assert marks(panel, "label", "flat")[0].label.endswith("= 0.998")


def test_rounding_in_a_diverged_run_is_not_drawn_as_the_flat_direction():
    panel = Visit(f"/line?{RAW}&rate=0.01&steps=1500").shown.extras["directions"]()
    assert (np.diff(marks(panel, "trail", "flat")[0].y.values[:, 0]) < 0).all()


@pytest.mark.parametrize("method", ["momentum", "adam", "sgd", "minibatch"])
def test_other_methods_are_given_no_factor_and_no_right_angle(method):
    extras = Visit(f"/line?{RAW}&rate=0.001&method={method}").shown.extras
    said = [each.label or "" for make in extras.values() for each in make().marks]
    assert not re.search("αc|factor|gradient", " ".join(said))
    assert not marks(extras["zigzag"](), "line", "ink")


@pytest.mark.parametrize("rate", [0.009, 0.01])
def test_the_close_up_shows_steps_at_right_angles_to_their_contours(rate):
    panel = Visit(f"/line?{RAW}&rate={rate}").shown.extras["zigzag"]()
    layout = json.loads(panel.figure.json)["layout"]
    assert layout["yaxis"]["scaleanchor"] == "x"
    low, high = np.transpose([layout[name]["range"] for name in ("xaxis", "yaxis")])
    steps, aims, rings = (
        places(marks(panel, *which)[0])
        for which in (("arrow", "ink"), ("arrow", "exact"), ("line", "land"))
    )
    assert len(steps) > 5
    for (here, there), (_, aim), ring in zip(steps, aims, rings, strict=True):
        assert there == pytest.approx(here - rate * X.T @ (X @ here - PRICE) / len(X))
        assert (low < there).all() and (there < high).all()
        assert unit(aim - here) == pytest.approx(unit(BEST - here))
        assert list(map(loss, ring[::9])) == pytest.approx([loss(here)] * len(ring[::9]))
        near = np.linalg.norm(ring - here, axis=1).argmin()
        assert abs(unit(ring[near + 1] - ring[near - 1]) @ unit(there - here)) < 0.02


def test_the_close_ups_arrow_stops_at_the_minimum():
    visit = Visit("/line?scale=none&feature=CHAS")
    train = visit.model.train
    exact = LinearRegression().fit(train.X, train.y)
    aims = places(marks(visit.shown.extras["zigzag"](), "arrow", "exact")[0])
    assert aims[-1, 1] == pytest.approx([exact.intercept_, *exact.coef_])


def test_the_close_up_keeps_its_axes_over_most_changes_of_a_safe_rate():
    visit = Visit(f"/line?{RAW}")
    rates = [f"{rate:.4g}" for rate in np.geomspace(0.0005, 0.0094, 20)]
    assert len({visit.change(rate=r).shown.extras["zigzag"]().figure.key for r in rates}) <= 3


def test_explore_has_the_close_up_only_in_a_narrow_valley():
    def ids(link):
        return [panel["id"] for panel in Visit(link).scene["rows"][0]["panels"]]

    assert "zigzag" in ids("/line?scale=none") and "zigzag" not in ids("/line")


@pytest.mark.parametrize("name", ["contour", "zigzag"])
def test_a_value_on_a_contour_is_the_loss_there(name):
    panels = Visit(f"/line?{RAW}&rate=0.009").shown.scene.rows[0].panels
    written = marks(next(each for each in panels if each.id == name), "caption")
    assert len(written) >= 3
    for each in written:
        assert loss(places(each)[0, 0]) == pytest.approx(float(each.label.removeprefix("J = ")))


def test_the_plane_ends_on_the_exact_one_with_the_points_above_it_in_front():
    visit = Visit("/features?features=RM&features=LSTAT")
    panel = visit.shown.extras["plane"]()
    edge, exact = marks(panel, "line", "descent")[-1], marks(panel, "line", "exact")[0]
    assert edge.y.values[-1] == pytest.approx(exact.y.values[0], abs=1e-3)
    assert edge.y.values[0] != pytest.approx(exact.y.values[0], abs=0.1)

    train, drawn = visit.model.train, points.drawn(visit.model, _MOST_DOTS).train
    above = drawn.y > LinearRegression().fit(train.X, train.y).predict(drawn.X)
    in_front = marks(panel, "dots")[-1].y.values[-1]
    assert 50 < above.sum() < 150 and (np.isfinite(in_front) == above).all()


def test_the_written_sum_adds_up_at_every_step_and_ends_at_scikit_learns():
    visit = Visit("/features?features=RM&features=LSTAT")
    *terms, descent, exact = (
        each.values.values[:, 0] for each in visit.shown.extras["sum"]().sheet.live
    )
    train, row = visit.model.train, visit.model.test.X[:1]
    assert sum(terms[1::4]) == pytest.approx(descent) and descent[0] == 0
    assert np.array(terms[1::4]) == pytest.approx(np.append(1, row)[:, None] * terms[::4])
    predicted = LinearRegression().fit(train.X, train.y).predict(row)[0]
    assert (exact[0], descent[-1]) == pytest.approx((predicted, predicted), rel=1e-3)


@pytest.mark.parametrize("intercept", [1, 0])
def test_r2_can_be_read_off_the_two_sums(intercept):
    visit = Visit(f"/evaluate?features=LSTAT&intercept={intercept}")
    train, test, facts = visit.model.train, visit.model.test, visit.shown.facts()
    fit = LinearRegression(fit_intercept=bool(intercept)).fit(train.X, train.y)
    r2 = r2_score(test.y, fit.predict(test.X))
    assert 1 - facts["model_squares"] / facts["mean_squares"] == pytest.approx(r2)
    misses, baseline = (visit.shown.extras[name]() for name in ("misses", "baseline"))
    assert misses.figure == baseline.figure
    for panel, total in ((misses, "model_squares"), (baseline, "mean_squares")):
        sticks = marks(panel, "sticks")[0]
        reached = np.interp(sticks.x.values[0], *places(sticks.to)[0].T)
        assert np.sum((sticks.y.values[0] - reached) ** 2) == pytest.approx(facts[total])


def test_a_typed_weight_leaves_every_digit_of_the_bias():
    visit = Visit("/by-hand?line=1.23456789012,3")
    weight, bias = (each for each in visit.shown.scene.controls if each.within)
    assert (weight.id, weight.value, bias.id, bias.value) == ("weight", "3", "bias", "1.235")
    visit.send(Change({"line": [f"{weight.within.before}7{weight.within.after}"]}))
    assert visit.view.settings.line == (1.23456789012, 7)
    visit.change(line=f"{weight.within.before}seven")
    refused = {each["id"]: each["refused"] for each in visit.scene["controls"] if "refused" in each}
    assert refused == {"weight": "seven"} and "1.2345" not in visit.scene["notice"]["text"]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", ["line", "rates", "features", "evaluate"])
def test_no_data_or_setting_breaks_a_guides_panels(name, table):
    lesson = next(each for each in LESSONS if each.id == name)
    rng = random.Random(name + table)
    names = ("scale", "rate", "start", "steps", "method", "intercept", "test_size", "tol")
    for share in (0, 0.3, 0.5, 0.5):
        query = {each: random_text(rng, lesson, each) for each in names if rng.random() < share}
        visit = Visit(f"/{name}?data=upload&{urlencode(query)}", Upload("file", TABLES[table]))
        for make in visit.shown.extras.values() if visit.scene["rows"] else ():
            panel = make()
            said = [panel.title, panel.summary, *(each.label or "" for each in panel.marks)]
            assert not re.search(r"\b(nan|inf|None)\b|[0-9,]{25}", " ".join(said)), query
            layout = json.loads(panel.figure.json)["layout"] if panel.figure else {}
            spans = [each["range"] for key, each in layout.items() if "axis" in key]
            assert all(low < high for low, high in spans), query


def test_descents_predictions_are_at_the_steps_of_the_pages_tables():
    rows = np.random.default_rng(0).normal(size=(60_000, 2)).round(3)
    file = Upload("large", "\n".join(["x,y", *(f"{x},{x + e}" for x, e in rows.tolist())]).encode())
    visit = Visit("/line?data=upload&scale=none&rate=0.01&steps=100&step=37", file)
    html = visit.page.details()
    [steps], last_row = arrays(html, "steps"), arrays(html, "values")[-1]
    theta = visit.runs[0].run.theta[steps.astype(int)]
    assert len(steps) < 20 and last_row == pytest.approx(theta @ [1, visit.model.test.X[4, 0]])
