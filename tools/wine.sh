#!/usr/bin/env bash
# Installs Wine, and into .tools/windows/ Windows' own Python and JDK and our dependencies.
set -euo pipefail
cd "$(dirname "$0")/.."
# Later Pythons copy files with a call that Wine 8 lacks (CopyFile2).
python=3.11 jdk=21 folder=$PWD/.tools/windows

if ! command -v wine >/dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends wine wine64 >/dev/null
fi

wanted=$(cat tools/wine.sh pyproject.toml | cksum)
[ "$(cat "$folder/installed" 2>/dev/null)" != "$wanted" ] || exit 0
rm -rf "$folder"
micromamba create -y -q -p "$folder" --platform win-64 -c conda-forge \
  "python=$python" "openjdk=$jdk" >/dev/null

# pip reads a dependency's markers for the system that it runs on, and so misses colorama.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -m pip wheel -q --no-deps -w "$work" .
python3 -m pip install -q --platform win_amd64 --python-version "$python" --only-binary :all: \
  --no-compile --target "$folder/Lib/site-packages" "$work"/*.whl colorama pip
rm -r "$folder"/Lib/site-packages/twentyone*
echo "$wanted" >"$folder/installed"
