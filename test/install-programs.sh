#!/bin/sh
# Installs the programs that the tests drive, unless they are on PATH or named by a setting.
set -eu

PATH="$PATH:/usr/sbin"
missing=""
need() { # a path from the environment, a command, its Debian package
  [ -n "$1" ] || command -v "$2" >/dev/null || missing="$missing $3"
}
need "${REDIS_SERVER_PATH:-}" redis-server redis-server
if [ "${1:-}" != unit ]; then
  need "${CHROME_PATH:-}" chromium chromium
  need "${FIREFOX_PATH:-}" firefox-esr firefox-esr
  need "${NGINX_PATH:-}" nginx nginx-light
  need "" python3 python3
fi
if [ "${1:-}" = webkit ]; then
  need "${WEBKIT_DRIVER_PATH:-}" WebKitWebDriver webkit2gtk-driver
  need "" xvfb-run xvfb
  need "" xauth xauth
fi

[ -n "$missing" ] || exit 0
if ! command -v apt-get >/dev/null; then
  echo "The tests need:$missing. Install them, or name them by the settings in CONTRIBUTING.md." >&2
  exit 1
fi
[ "$(id -u)" = 0 ] && as_root="" || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
