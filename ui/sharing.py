"""What the Share button shows."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno

from lab.settings import UPLOAD
from ui.view import View

_MOST_SCANNABLE = 1500  # characters; beyond this a code is too fine to read off a screen


@dataclass(frozen=True)
class Sharing:
    address: str
    lines: list[str]
    code: str | None  # a QR code, as the address of an image


def sharing(view: View, address: str, copied: bool) -> Sharing:
    t, host = view.t, urlsplit(address).hostname or ""
    lines, code = [t("share.copied" if copied else "share.copy")], None
    if view.settings.data == UPLOAD:
        lines.append(t("share.file_needed"))
    if host in ("localhost", "::1", "0.0.0.0") or host.startswith("127."):
        lines.append(t("share.loopback"))
    elif len(address) > _MOST_SCANNABLE:
        lines.append(t("share.too_long"))
    else:
        code = segno.make(address, error="l", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return Sharing(address, lines, code)
