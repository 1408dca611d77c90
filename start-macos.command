#!/bin/sh
# Double-click this to install Ginsight if need be, start it, and open its page. It also runs on Linux.
cd "$(dirname "$0")" || exit 1
PATH="$PATH:$HOME/.local/bin"
env=.venv-play

fail() {
    printf '\n%s\nPress Return to close this window.\n' "$1"
    read -r _
    exit 1
}

# The copy of pyproject.toml is made last, so an installation that broke off is done again.
if ! cmp -s pyproject.toml "$env/installed.toml" || ! "$env/bin/python" -c "import ginsight.api" 2>/dev/null; then
    macos=$(sw_vers -productVersion 2>/dev/null)
    if [ "${macos%%.*}" -lt 13 ] 2>/dev/null; then
        fail "Ginsight needs macOS 13 or later, and this Mac has $macos. The library that reads the cards is not made for it."
    fi
    if ! command -v uv >/dev/null; then
        echo "Installing uv, which brings its own Python."
        curl -LsSf https://astral.sh/uv/install.sh | UV_NO_MODIFY_PATH=1 sh
        command -v uv >/dev/null || fail "uv could not be installed. The first start needs the internet."
    fi
    echo "Installing Ginsight. This takes a minute or two and needs the internet, once."
    { uv venv --quiet --clear --python ">=3.11,<3.14" "$env" &&
        uv pip install --quiet --python "$env" --only-binary :all: --editable . &&
        cp pyproject.toml "$env/installed.toml"; } || fail "Ginsight could not be installed. The lines above say why."
fi
"$env/bin/ginsight" serve --lan --open "$@" || fail "Ginsight has stopped."
