"""Whatever a page says of a fit or a race is true, by a plain loop over the rows."""

import random
import re
from urllib.parse import urlencode

import numpy as np
import pytest

import core
from lab.comparison import compare
from lab.referee import sklearn_fit
from lab.sources import Upload
from tests.course.reading_banners import buttons, numbers, said, seeds, shown_as, ticks
from tests.course.showing import Visit
from tests.known import random_data
from ui.events import Change


class Rows:
    """Random data as a visitor's file, and the textbook's arithmetic on them."""

    def __init__(self, seed):
        self.X, self.y = random_data(seed)
        names = ",".join([*(f"x{i}" for i in range(self.X.shape[1])), "y"])
        lines = (",".join(map(repr, row)) for row in np.c_[self.X, self.y].tolist())
        self.file = "\n".join([names, *lines]).encode()

    def visit(self, lesson, **settings):
        query = urlencode({"data": "upload", "test_size": 0, **settings})
        return Visit(f"/{lesson}?{query}", Upload("rows.csv", self.file))

    def design(self, result):
        X = self.X[:, [int(name[1:]) for name in result.model.terms.names]]
        if result.model.standardise:
            X = (X - X.mean(axis=0)) / X.std(axis=0)
        return np.c_[np.ones(len(X)), X]

    def exact(self, result):
        A = self.design(result)
        theta = np.linalg.lstsq(A, self.y)[0]
        return theta, np.mean((A @ theta - self.y) ** 2) / 2

    def loop(self, result, rate=None, steps=None):
        """The last θ, and every loss."""
        A, y, plan = self.design(result), self.y, result.plan
        rate, steps, method = rate or plan.rate, steps or plan.steps, plan.method
        batches = method.batches(len(y), steps) if method.batch else [slice(None)] * steps
        path, m, v = [np.zeros(A.shape[1])], 0, 0
        with np.errstate(all="ignore"):
            for k, rows in enumerate(batches, 1):
                g = A[rows].T @ (A[rows] @ path[-1] - y[rows]) / len(y[rows])
                if plan.method_id == "adam":
                    m, v = 0.9 * m + (1 - 0.9) * g, 0.999 * v + (1 - 0.999) * g**2
                    move = m / (1 - 0.9**k) / (np.sqrt(v / (1 - 0.999**k)) + 1e-8)
                else:
                    move = m = method.beta * m + g
                path.append(path[-1] - rate * move)
                if not plan.tol <= rate * np.abs(move).max() < 1e100:
                    break
            return path[-1], np.mean((np.array(path) @ A.T - y) ** 2, axis=1) / 2

    def losses(self, result):
        """Adam near the answer magnifies the last digit, and then only its own path will do."""
        theta, loss = self.loop(result)
        same = len(loss) == len(result.run.loss) and np.allclose(loss, result.run.loss, rtol=1e-7)
        if result.plan.method_id == "adam" and not same:
            errors = result.run.theta @ self.design(result).T - self.y
            return result.run.theta[-1], np.mean(errors**2, axis=1) / 2
        return theta, loss


def stays_from(loss, least):
    outside = np.flatnonzero(~(loss <= 1.01 * least))
    return None if not loss[-1] <= 1.01 * least else int(outside[-1]) + 1 if len(outside) else 0


def random_settings(rng):
    method = rng.choice(["gd", "gd", "gd", "momentum", "adam", "sgd", "minibatch"])
    return {
        "scale": rng.choice(["standard", "none"]),
        "method": method,
        "batch": 5,
        "steps": rng.choice([1, 7, 40, 300]),
        "tol": rng.choice([0, 0, 0, 1e-4, 0.02]),
    }


def check(rows, visit):
    """Hold each claim of the banner against the plain loop. Returns the losses."""
    (result,), text = visit.runs, said(visit)
    (theta, loss), (exact, least) = rows.losses(result), rows.exact(result)
    off = np.linalg.norm(theta - exact) / np.linalg.norm(exact)
    late = loss[len(loss) // 2 :]
    if text.startswith("Converged"):
        assert loss[-1] <= 1.001 * least and off <= 1e-3
        assert numbers("by step #, and step #", text) == [stays_from(loss, least), len(loss) - 1]
        assert "0.01%" not in text or off < 2e-4
    elif text.startswith("Diverged"):
        A, beta = rows.design(result), result.plan.method.beta or 0
        limit = 2 * (1 + beta) / np.linalg.eigvalsh(A.T @ A / len(A))[-1]
        if named := numbers("# is above this data’s limit of #", text):
            assert result.plan.rate > limit and named[1] == pytest.approx(limit, rel=0.05)
        else:
            assert not late.max() < loss[0]
    elif text.startswith("Stopped"):
        assert numbers("At step #", text) == [len(loss) - 1]
    elif text.startswith("Unfinished"):
        assert len(loss) - 1 == result.plan.steps and off > 1e-7
    else:
        assert "never converges" in text or (np.diff(late) > 0).any()
    if "higher than at the start" in text:
        assert late.max() > loss[0]
    if named := numbers("the loss is # and the minimum is #", text):
        assert named == [pytest.approx(each, rel=0.05) for each in (loss[-1], least)]
    if "almost as well" in text:
        assert loss[-1] < 1.2 * least
    needs = numbers("needs (?:about|at most) #", text)
    if needs and needs[0] < 3000 and not result.plan.tol:
        assert rows.loop(result, steps=int(needs[0]))[1][-1] <= 1.001 * least
    return loss


@seeds(60)
def test_each_verdict_is_true_and_each_button_does_what_it_says(seed):
    rng, rows = random.Random(seed), Rows(seed)
    lesson = rng.choice(["line", "features"])
    settings = {**random_settings(rng), "rate": f"{10 ** rng.uniform(-3, 0.7):.2g}"}
    visit = rows.visit(lesson, **settings)
    loss, (before,) = check(rows, visit), visit.runs

    for label, button in buttons(visit).items():
        after = rows.visit(lesson, **settings).press(button)
        (result,), ends = after.runs, check(rows, after)
        converged = said(after).startswith("Converged")
        assert "notice" not in after.scene and not said(after).startswith("Diverged"), label
        assert converged or ends[-1] < np.nanmin(loss[[0, -1]]), label
        if label.startswith("Run"):
            assert numbers("Run #", label) == [result.plan.steps]
            assert converged or result.limit is None
        if "safe" in label or "Halve" in label:
            assert result.plan.rate < before.plan.rate
        if "best" in label:
            assert result.plan.rate == ticks(visit)["best"] == ticks(after)["best"]
            assert before.verdict != "converged" or (converged and result.near < before.near)

    if (marked := ticks(visit)) and not before.plan.tol:
        lowest = rows.loop(before, marked["best"])[1][-1]
        for share in (0.03, 0.3, 0.5, 0.7, 0.9, 0.99):
            other = core.round_to(share * marked["limit"], 3)
            assert lowest <= rows.loop(before, other)[1][-1] * (1 + 1e-9)


@seeds(25)
def test_one_rule_decides_a_race(seed):
    rng, rows = random.Random(seed), Rows(seed)
    rates = ",".join(f"{10 ** rng.uniform(-2, 0.5):.1g}" for _ in range(rng.randint(1, 4)))
    settings = {**random_settings(rng), "rates": rates, "use": rng.choice(["one", "all"])}
    settings["race"] = rng.choice(["rates", "rates", "methods"])
    visit = rows.visit("rates", **settings)
    text, least = said(visit), rows.exact(visit.runs[0])[1]
    losses = [rows.losses(each)[1] for each in visit.runs]
    arrivals = [stays_from(loss, least) for loss in losses]
    running = [each.verdict != "diverged" for each in visit.runs]
    arrivals = [step if still else None for step, still in zip(arrivals, running, strict=True)]
    assert [each.near for each in visit.runs] == arrivals
    first = min((step for step in arrivals if step is not None), default=None)
    won = 0 if first is None else arrivals.count(first)
    assert ["No run finishes", " wins.", " tie."][min(won, 2)] in text
    assert visit.page.details().count("★") == won
    assert not won or numbers("minimum loss in # step", text) == [first]

    for label, button in buttons(visit).items():
        after = rows.visit("rates", **settings).press(button)
        ends = [rows.losses(each)[1][-1] for each in after.runs]
        if "safe" in label:
            assert max(ends) < losses[0][0] and "diverge" not in said(after)
        if "Standardise" in label:
            lowest = np.nanmin([loss[[0, -1]] for loss in losses])
            assert np.nanmin(ends) < max(lowest, 1.001 * least)


@seeds(6)
def test_descent_finishes_from_any_line_drawn_by_hand(seed):
    rng, rows = random.Random(seed), Rows(seed)
    line = ",".join(str(rng.uniform(-1, 1) * 10 ** rng.randint(-3, 12)) for _ in range(2))
    visit = rows.visit("by-hand", line=line, best=1)
    (result,) = visit.press(buttons(visit)["Let descent finish"]).runs
    assert said(visit).startswith("Converged")
    assert result.run.theta[-1] == pytest.approx(rows.exact(result)[0], rel=1e-3)


def test_a_first_touch_of_the_line_does_not_win():
    visit = Visit("/rates?race=methods&feature=CRIM")
    full, _, mini, *_ = visit.runs
    touch = np.argmax(mini.run.loss <= 1.01 * mini.model.problem.floor)
    assert touch < full.near and said(visit).startswith("Full batch wins")
    assert "stay that low until the last step" in visit.page.details()


def test_a_noisy_run_is_said_to_hover_and_where():
    visit = Visit("/rates?race=methods")
    usual = np.median(visit.runs[1].run.loss[200:])
    assert numbers("hovers at a loss near #", visit.page.details()) == [shown_as(usual)]
    lower = np.median(visit.runs[2].run.loss[200:])  # it ends inside the line, and hovers too
    assert numbers("hover at losses from # to #", said(visit)) == [shown_as(lower), shown_as(usual)]


def test_a_tie_is_a_tie():
    visit = Visit("/rates?rates=0.1,0.5,1.5")
    assert said(visit).startswith("α = 0.5 and α = 1.5 tie.")
    assert visit.page.details().count("★ joint winner") == 2


def test_best_is_best_for_the_steps_that_there_are():
    link = "/line?scale=none&test_size=0&steps=300"
    visit = Visit(link)
    best, for_ever = ticks(visit)["best"], core.best_rate(visit.model.problem)
    ends = [Visit(f"{link}&rate={rate}").runs[0].run.loss[-1] for rate in (best, 0.009, for_ever)]
    assert ends == sorted(ends) and ends[0] < ends[2] - 1


@pytest.mark.parametrize("link", ["/rates", "/rates?scale=none", "/rates?use=all"])
def test_no_rate_is_quicker_than_the_one_that_the_chart_marks(link):
    visit = Visit(link)
    (quickest,) = numbers("quickest #", str(visit.scene["rows"]))
    limit = visit.runs[0].limit
    others = [core.round_to(share * limit, 3) for share in (0.4, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999)]
    race = visit.change(rates=",".join(map(str, [quickest, *others]))).runs
    steps = {each.plan.rate: each.near or np.inf for each in race}
    assert steps[quickest] == min(steps.values()) < np.inf


def test_the_banner_and_the_table_agree_on_how_near_it_came():
    visit = Visit("/line")
    (result,) = visit.runs
    assert re.search("within 0.01% of the exact solution", said(visit))
    assert result.lines(-1).values == pytest.approx(result.model.problem.exact.values, rel=1e-4)
    assert "not on it" in visit.view.t.say(compare(result.model, result).gap)


@pytest.mark.parametrize("lesson", ["line", "rates"])
def test_a_perfect_fit_is_not_said_to_come_within_a_percentage_of_zero(lesson):
    assert "almost zero" in said(Visit(f"/{lesson}?data=noisy_line&noise=0"))


def test_no_trial_is_run_while_a_drag_is_under_way():
    visit = Visit("/line?method=sgd")
    assert buttons(visit) and not buttons(visit.send(Change({"rate": ["0.03"]}, live=True)))


def test_a_run_far_above_the_least_loss_has_not_converged_whatever_its_terms():
    rows = np.random.default_rng(0).normal(size=(30, 3)) + 1e13
    file = Upload(
        "far", "\n".join(["a,b,y", *(",".join(map(repr, r)) for r in rows.tolist())]).encode()
    )
    [result] = Visit("/features?data=upload&features=@1&intercept=0&degree=3&scale=none", file).runs
    assert result.run.loss[-1] > 1e6 * result.model.problem.floor and result.verdict != "converged"


def test_the_cross_validated_ridge_is_offered_only_where_it_helps():
    offered = 0
    for degree in range(2, 13):
        for ridge in (0, 1, 10):
            visit = Visit(f"/overfit?degree={degree}&ridge={ridge}")
            for button in visit.scene["verdict"]["actions"]:
                before = sklearn_fit(visit.model).test.rmse
                assert sklearn_fit(visit.press(button).model).test.rmse < before
                offered += 1
    assert offered > 5
