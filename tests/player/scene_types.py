"""Print the scene's and the events' dataclasses as TypeScript, for `tsc` to check the player by."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from ui.events import Event, PlayerEvent
from ui.scene import Figure, Series
from ui.scene.stage import Stage

# `pack` writes the last two in forms of its own.
KNOWN = {
    str: "string",
    bool: "boolean",
    int: "number",
    float: "number",
    Series: 'import("../ui/player/payload.js").Series',
    Figure: "{ key: string; json?: string }",
}


def members(kind):
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def translated(kind, declared):
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(f'"{each}"' for each in arguments)
    inner = [translated(each, declared) for each in arguments if each is not NoneType]
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if origin in (Sequence, list):
        return f"Array<{inner[0]}>"
    if origin is tuple:
        return f"[{', '.join(inner)}]"
    if origin is Mapping:
        return f"Record<{', '.join(inner)}>"
    if kind in KNOWN or not is_dataclass(kind):
        return KNOWN[kind]
    if kind.__name__ not in declared:
        declared[kind.__name__] = lines = []
        if issubclass(kind, Event):
            lines.append(f'type: "{kind.__name__}"')
        hints = get_type_hints(kind)
        for name in (each.name for each in fields(kind)):
            optional = "?" if NoneType in members(hints[name]) else ""  # `pack` leaves None out
            lines.append(f"{name}{optional}: {translated(hints[name], declared)}")
    return kind.__name__


if __name__ == "__main__":
    interfaces = {}
    translated(Stage, interfaces)
    print("declare namespace Spec {")
    print(f"  type PlayerEvent = {translated(PlayerEvent, interfaces)};")
    for name, lines in interfaces.items():
        print(f"  interface {name} {{ {'; '.join(lines)} }}")
    print("}")
    print("type Send = (event: Spec.PlayerEvent) => void;")
    print("declare var Plotly: any, temml: any, __streamlit: object | undefined;")
