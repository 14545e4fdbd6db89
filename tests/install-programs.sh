#!/bin/sh
# The browser tests need Chromium, and the hosting test needs nginx.
set -e
wanted=
command -v chromium >/dev/null || wanted="chromium fonts-noto-cjk"
command -v nginx >/dev/null || [ -x /usr/sbin/nginx ] || wanted="$wanted nginx-light"
[ -n "$wanted" ] || exit 0

if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $wanted >/dev/null
elif ! command -v chromium >/dev/null; then
    # Without root, Playwright fetches a browser of its own, and the hosting test is skipped.
    .venv/bin/playwright install chromium
fi
