"""The one place where text is made safe for something that would read it as markup."""

import html
import re
from collections.abc import Iterable


class Html(str):
    """Markup that we built. Any other string is text, and is escaped."""


def tag(name: str, *children: str | Iterable[str], **attributes: str | int) -> Html:
    """An element: `tag("td.best", text, colspan=2)`."""
    name, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    listed = "".join(
        f' {key.replace("_", "-")}="{html.escape(str(value))}"' for key, value in attributes.items()
    )
    return Html(f"<{name}{listed}>{joined(*children)}</{name}>")


def joined(*children: str | Iterable[str]) -> Html:
    """Text and elements, one after another."""
    return Html("".join([_markup(child) for child in children]))


def message_box(content: str, tone: str) -> Html:
    """A result or a refusal, outside the player."""
    role = {"role": "alert"} if tone == "bad" else {}
    return tag("p.sw-result", content, data_tone=tone, **role)


def _markup(child: str | Iterable[str]) -> str:
    if isinstance(child, Html):
        return child
    return html.escape(child) if isinstance(child, str) else joined(*child)


def for_markdown(text: str) -> str:
    """For a Streamlit label or message.

    Backslashes are not enough: Streamlit finds links, `:emoji:` and arrows after removing
    them. Nothing is looked for inside a code span.
    """
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.split())} {fence}"


def for_plotly(text: str, longest: int = 60) -> str:
    """For a title or a tick, where Plotly would render tags and links."""
    shortened = text if len(text) <= longest else text[: longest - 1] + "…"
    return html.escape(shortened, quote=False)
