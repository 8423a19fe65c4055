#!/bin/sh
# need.sh PROGRAM_OR_FILE PACKAGE: installs a Debian package unless what it provides is there.
set -eu
if command -v "$1" >/dev/null || [ -e "$1" ]; then exit 0; fi
if command -v apt-get >/dev/null; then
    as_root=
    [ "$(id -u)" = 0 ] || as_root='sudo -n'
    if $as_root apt-get update -qq && $as_root apt-get install -y -qq "$2" >/dev/null; then exit 0; fi
fi
echo "$1 is missing. Install it with: sudo apt-get install $2 (or your system's equivalent)" >&2
exit 1
