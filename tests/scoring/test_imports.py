"""The rules need nothing installed. import-linter holds the other import rules, but cannot say this one."""

import subprocess
import sys

IMPORT_ALL = """
import importlib, pkgutil, sys
before = set(sys.modules)
import ginsight.scoring as scoring
for module in pkgutil.iter_modules(scoring.__path__):
    importlib.import_module(f"ginsight.scoring.{module.name}")
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""


def test_scoring_imports_only_the_standard_library():
    loaded = subprocess.run([sys.executable, "-c", IMPORT_ALL], capture_output=True, text=True, check=True)
    assert set(loaded.stdout.split()) - sys.stdlib_module_names == {"ginsight"}
