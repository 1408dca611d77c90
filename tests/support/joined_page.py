"""`ginsight` with the page's scripts joined into one file, and its styles into another.

Every browser test opens the page with an empty cache, and fetching its hundred files takes longer than most tests do.
The code in the joined files is the page's own, and runs in the same order.
"""

import re
import sys
from collections import defaultdict
from importlib.resources import files
from pathlib import Path

STATIC = Path(str(files("ginsight.api") / "static")).resolve()

_IMPORT = re.compile(r'^import \{([^}]*)\} from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="/static/([^"]+)" />')
_LIBRARIES = STATIC / "lib/ui.js"
"""It stays a module, as do the libraries that it imports."""


def _joined_script():
    """Each module becomes a function that returns what the others import from it."""
    bodies, wanted = {}, defaultdict(set)

    def name_of(module):
        return f'modules["{module.relative_to(STATIC).as_posix()}"]'

    def add(module):
        def imported(found):
            source = (module.parent / found[2]).resolve()
            wanted[source].update(re.findall(r"(\w+)(?: as \w+)?", found[1]))
            if source not in (_LIBRARIES, *bodies):
                add(source)
            return f"const {{{found[1].replace(' as ', ': ')}}} = {name_of(source)};"

        bodies[module] = _EXPORT.sub("", _IMPORT.sub(imported, module.read_text(encoding="utf-8")))

    add(STATIC / "app.js")
    start = f'import * as ui from "./lib/ui.js";\nconst modules = {{}};\n{name_of(_LIBRARIES)} = ui;\n'
    return start + "".join(
        f"{name_of(module)} = (() => {{\n{body}\nreturn {{ {', '.join(sorted(wanted[module]))} }};\n}})();\n"
        for module, body in bodies.items()
    )


def joined_ginsight(folder):
    """Writes the joined files into `folder`, and returns the command that serves them."""
    index = (STATIC / "index.html").read_text(encoding="utf-8")
    first, *others = _STYLESHEET.findall(index)
    joined = {
        "app.js": _joined_script(),
        first: "".join((STATIC / name).read_text(encoding="utf-8") for name in (first, *others)),
        "index.html": _STYLESHEET.sub(lambda link: link[0] if link[1] == first else "", index),
    }
    for name, text in joined.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return [sys.executable, "-P", __file__, str(folder)]


if __name__ == "__main__":
    from ginsight.api.cli import main
    from ginsight.api.server import page

    page._FILES.all_directories.insert(0, sys.argv.pop(1))
    main()
