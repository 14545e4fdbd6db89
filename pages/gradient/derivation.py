"""From the loss to its gradient, a line at a time."""

from lab.working import Working
from pages.gradient.table import ROLES, feature_symbol, partial_of, z_note
from ui.scene import Live, Panel, moving
from ui.scene.figures import sheet
from ui.scene.rich import Writer
from ui.view import View
from ui.words.markup import tag


def derivation(view: View, work: Working) -> Panel:
    t, writer, x = view.t, Writer(view.t), feature_symbol(view)
    lines = list(_formulas(x).items())
    count = len(lines) if view.offline else min(view.settings.unfolded or 1, len(lines))
    values = {
        role: Live(moving(each), role) for role, each in zip(ROLES, work.gradient.T, strict=True)
    }
    items = [
        tag(
            "li",
            tag("p", writer.words(t.get(f"gradient.line.{name}"), {"x": writer.maths(x)})),
            tag("p.sw-given", [writer.maths(rf"\displaystyle {tex}", values) for tex in formulas]),
        )
        for name, formulas in lines[:count]
    ]
    if count < len(lines):
        offered = [("button.sw-primary", "next_line", count + 1), ("button", "all", len(lines))]
    else:
        offered = [] if view.offline else [("button", "fold", 1)]
    buttons = [
        tag(f"{kind}.sw-button", t(f"gradient.{label}"), data_key=f"unfold{i}", value=to)
        for i, (kind, label, to) in enumerate(offered)
    ]
    content = writer.markup(
        tag("ol.sw-lines", items),
        tag("div.sw-buttons", buttons, z_note(view, writer), data_setting="unfolded"),
    )
    return sheet("derivation", t("chart.derivation", line=count, lines=len(lines)), content)


def _formulas(x: str) -> dict[str, list[str]]:
    """`L` is one point's own loss."""

    def slope(of: str, against: str) -> str:
        return rf"\frac{{\partial {of}}}{{\partial {against}}}"

    by_e, bias, weight = slope("L", "e"), r"\theta_0", r"\theta_1"
    mean = r"\frac1n {\textstyle\sum}\,"
    return {
        "loss": [rf"e = \theta_0 + \theta_1 {x} - y", r"L = \tfrac12 e^2", rf"J = {mean} L"],
        "inner": [f"{slope('e', bias)} = 1", f"{slope('e', weight)} = {x}"],
        "nudge": [r"\tfrac12 (e + h)^2 - \tfrac12 e^2 = e\,h + \tfrac12 h^2"],
        "outer": [r"\frac{e\,h + \tfrac12 h^2}{h} = e + \tfrac12 h", f"{by_e} = e"],
        "chain": [
            rf"{slope('L', bias)} = {by_e}\,{slope('e', bias)} = e",
            rf"{slope('L', weight)} = {by_e}\,{slope('e', weight)} = e \cdot {x}",
        ],
        "mean": [
            rf"{partial_of(0)} = {mean} e = \val{{{ROLES[0]}}}",
            rf"{partial_of(1)} = {mean} e \cdot {x} = \val{{{ROLES[1]}}}",
        ],
        "half": [rf"{slope('(e^2)', 'e')} = 2e"],
    }
