import argparse
import sys
from pathlib import Path

from ginsight.api.phone.site.build import build, compressed_megabytes
from ginsight.api.phone.site.tools import BuildError

parser = argparse.ArgumentParser(description="Build the app for one phone alone, as static files.")
parser.add_argument("--out", type=Path, default=Path("site"), help="the folder to write (default: site)")
parser.add_argument("--cache", type=Path, default=Path("build/site"), help="where downloads are kept")
arguments = parser.parse_args()
try:
    build(arguments.out, arguments.cache)
except BuildError as error:
    sys.exit(str(error))
print(f"Built {arguments.out}, a download of {compressed_megabytes(arguments.out):.1f} MB when compressed.")
