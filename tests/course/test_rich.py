"""Templates with formulas and terms. A value is never read as either, nor as markup."""

import pytest

from ui.scene import Live, moving
from ui.scene.rich import line_of
from ui.words import Text

NASTY = "<b>$x$ [[loss]] **{a}** `c`"


@pytest.mark.parametrize(
    ("template", "html"),
    [
        ("$5 or $6", "$5 or $6"),
        ("a $ b $ c", "a $ b $ c"),
        ("$a<b$", '<span class="sw-maths">a&lt;b</span>'),
        (r"$\frac{name}{2}$", r'<span class="sw-maths">\frac{name}{2}</span>'),
        (
            "[[Losses|Loss]]",
            '<span data-term="loss" role="button" tabindex="0" class="sw-term">Losses</span>',
        ),
        ("**{n} {n:step|steps}**", "<strong>1 step</strong>"),
        ("`a**2 + b**2`", "<code>a**2 + b**2</code>"),
        ("{name}", "&lt;b&gt;$x$ [[loss]] **{a}** `c`"),
    ],
)
def test_a_template_becomes_markup(template, html):
    assert line_of(Text(), template, name=NASTY, n=1).html == html


def test_numbers_in_a_formula_are_live_in_the_order_of_their_places():
    made = line_of(Text(), r"{a} $\factor{a} \signed{b}$", a=Live(moving([1, -2]), "test"), b=3)
    assert r"\text{@1} \text{@2}" in made.html and 'data-live="0"' in made.html
    assert [(each.role, each.bracket, each.signed) for each in made.live] == [
        ("test", None, None), ("test", True, False), (None, False, True),
    ]  # fmt: skip
    assert made.live[2].values.values.tolist() == [[3]]
