"""What the oldest browsers that we support cannot do."""

from tests.driving import ROOT


def test_no_colour_rests_on_light_dark():
    """Before Chrome 123, Firefox 120 and Safari 17.5, such a colour is black."""
    sources = [path for kind in ("css", "js", "py") for path in ROOT.glob(f"ui/**/*.{kind}")]
    assert ROOT / "ui/player/styles/palette.css" in sources
    assert [path.name for path in sources if "light-dark(" in path.read_text("utf-8")] == []
