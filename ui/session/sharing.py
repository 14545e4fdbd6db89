"""What the Share button shows."""

from urllib.parse import urlsplit

from lab.settings import UPLOAD
from ui.events import Share
from ui.scene import Sharing
from ui.view import View

_MOST_SCANNABLE = 1500  # characters; beyond this a code is too fine to read off a screen


def sharing(view: View, event: Share) -> Sharing:
    t, address, host = view.t, event.address, urlsplit(event.address).hostname or ""
    lines, code = [t("share.copied" if event.copied else "share.copy")], None
    if view.settings.data == UPLOAD:
        lines.append(t("share.file_needed"))
    if host in ("localhost", "::1", "0.0.0.0") or host.startswith("127."):
        lines.append(t("share.loopback"))
    elif len(address) > _MOST_SCANNABLE:
        lines.append(t("share.too_long"))
    else:
        import segno  # nothing else in a session needs it

        code = segno.make(address, error="l", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return Sharing(address, lines, code)
