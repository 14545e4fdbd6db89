"""Light and dark follow Streamlit's switch in the app, and the system's in an exported page."""

from tests.driving import PLAYER

DESCENT = {"light": (199, 74, 0), "dark": (255, 149, 72)}
MUTED = {"light": "rgb(82, 92, 107)", "dark": "rgb(167, 177, 192)"}


def is_drawn_in(tab, theme):
    """On the canvas, which reads the palette, and in text, which CSS colours."""
    colour = "rgba({},{},{},1)".format(*DESCENT[theme])
    tab.page.wait_for_function(f"colour => {PLAYER}.colours.of('descent') === colour", arg=colour)
    text = tab.page.locator(".sw-total").evaluate("node => getComputedStyle(node).color")
    return text == MUTED[theme] and (tab.pixels() == DESCENT[theme]).all(axis=-1).sum() > 100


def choose(tab, theme):
    tab.page.get_by_test_id("stMainMenu").click()
    tab.page.get_by_role("menuitemradio", name=theme).click()
    tab.page.keyboard.press("Escape")


def test_streamlits_switch_beats_the_systems(new_tab):
    tab = new_tab("/line?step=20", color_scheme="dark")
    assert is_drawn_in(tab, "dark")
    choose(tab, "Light")
    assert is_drawn_in(tab, "light")
    tab.page.emulate_media(color_scheme="light")
    choose(tab, "Dark")
    assert is_drawn_in(tab, "dark")


def test_a_replay_follows_the_system(new_tab, tmp_path):
    tab = new_tab("/line")
    tab.page.get_by_text("Export the results").click()
    (tmp_path / "run.html").write_bytes(tab.download("replay"))
    replay = new_tab((tmp_path / "run.html").as_uri(), color_scheme="dark", reduced_motion="reduce")
    assert is_drawn_in(replay, "dark")
    replay.page.emulate_media(color_scheme="light")
    assert is_drawn_in(replay, "light")
