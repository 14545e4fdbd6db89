#!/bin/sh
# The browser tests need Chromium, Firefox, and WebKit on a virtual screen; the hosting tests need
# nginx, and the player's checks need Node, which Debian has only in an older version.
set -e
if ! node -e 'process.exit(parseInt(process.versions.node) < 26 ? 1 : 0)' 2>/dev/null; then
    echo "make test needs Node.js 26 or later, with npm; make run does not." >&2
    exit 1
fi
wanted=
command -v chromium >/dev/null || wanted="chromium fonts-noto-cjk"
command -v firefox-esr >/dev/null || wanted="$wanted firefox-esr"
command -v WebKitWebDriver >/dev/null || wanted="$wanted webkit2gtk-driver"
command -v xvfb-run >/dev/null && command -v xauth >/dev/null || wanted="$wanted xvfb xauth"
command -v nginx >/dev/null || [ -x /usr/sbin/nginx ] || wanted="$wanted nginx-light"
[ -n "$wanted" ] || exit 0

if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $wanted >/dev/null
elif ! command -v chromium >/dev/null; then
    # Without root, Playwright fetches a browser of its own, and tests of the rest are skipped.
    .venv/bin/playwright install chromium
fi
