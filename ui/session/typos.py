"""Text that could not be used stays in its box, with a notice of why."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lab.messages import Message, SettingName
from ui.scene import Control, Scene, Within
from ui.session.visitor import Typo


def with_typos(
    scene: Scene, notices: Sequence[Message], typos: Mapping[str, Typo]
) -> tuple[Scene, list[Message]]:
    said = list(notices)

    def marked(box: Control) -> Control:
        within = box.within or Within(box.id, "", "")
        typo = typos.get(within.setting)
        if typo is None or box.kind not in ("text", "slider"):
            return box
        if not (typo.text.startswith(within.before) and typo.text.endswith(within.after)):
            return box
        text = typo.text.removeprefix(within.before).removesuffix(within.after)
        said[:] = [each for each in said if each is not typo.why]
        said.append(_of_one_number(typo.why, box, text) if box.within else typo.why)
        return replace(box, refused=text)

    controls, more = (list(map(marked, group)) for group in (scene.controls, scene.more))
    return replace(scene, controls=controls, more=more), said


def _of_one_number(why: Message, box: Control, text: str) -> Message:
    """They typed in one box, and know nothing of the list that it is a part of."""
    if why.key != "refused.value":
        return why
    wanted = why.values["wanted"].values.get("wanted", Message("wanted.number"))
    return Message(why.key, name=SettingName(box.id), given=text[:40], wanted=wanted)
