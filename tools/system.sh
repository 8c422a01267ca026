#!/usr/bin/env bash
# Installs the programs that the tests use: Debian's packages, and conda-forge's into .tools/.
set -euo pipefail
cd "$(dirname "$0")/.."

missing=()
command -v bwrap >/dev/null || missing+=(bubblewrap)
command -v chromium >/dev/null || missing+=(chromium)
command -v javac >/dev/null || missing+=(default-jdk-headless)
command -v git >/dev/null || missing+=(git)
python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
if ((${#missing[@]})); then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
fi

if ! command -v micromamba >/dev/null; then
  echo "Install micromamba to test with JDK 11 and 25, Python 3.10 and 3.14, and actionlint." >&2
  exit 1
fi
from_conda_forge() {
  [ -d ".tools/$1/bin" ] || micromamba create -y -q -p "$PWD/.tools/$1" -c conda-forge "${@:2}" >/dev/null
}
from_conda_forge jdk11 openjdk=11
from_conda_forge jdk25 openjdk=25
from_conda_forge python310 python=3.10 pip
from_conda_forge python314 python=3.14
from_conda_forge actionlint actionlint
