"""Fetching the fonts, vector decks and photographs that invented decks are made from."""

import shutil
import subprocess
import tempfile
from pathlib import Path

# Debian packages, with the licence that each one's copyright file gives for what we use.
PACKAGES = {
    "aisleriot": "GPL-3.0-or-later",
    "gnome-cards-data": "GPL-3.0-or-later",
    "palapeli-data": "GPL-2.0-or-later",
    "fonts-adf-berenis": "GPL-2.0-or-later with font exception",
    "fonts-adf-tribun": "GPL-2.0-or-later with font exception",
    "fonts-adf-verana": "GPL-2.0-or-later with font exception",
    "fonts-b612": "OFL-1.1",
    "fonts-bebas-neue": "OFL-1.1",
    "fonts-cabin": "OFL-1.1",
    "fonts-cmu": "OFL-1.1",
    "fonts-comic-neue": "OFL-1.1",
    "fonts-courier-prime": "OFL-1.1",
    "fonts-crosextra-caladea": "OFL-1.1",
    "fonts-crosextra-carlito": "OFL-1.1",
    "fonts-dejavu-core": "Bitstream Vera",
    "fonts-dosis": "OFL-1.1",
    "fonts-freefont-ttf": "GPL-3.0-or-later with font exception",
    "fonts-go": "BSD-3-Clause",
    "fonts-lato": "OFL-1.1",
    "fonts-league-spartan": "OFL-1.1",
    "fonts-liberation2": "OFL-1.1",
    "fonts-linuxlibertine": "OFL-1.1",
    "fonts-national-park": "OFL-1.1",
    "fonts-open-sans": "Apache-2.0",
    "fonts-opendin": "OFL-1.1",
    "fonts-paratype": "ParaType Free Font License",
    "fonts-play": "OFL-1.1",
    "fonts-quicksand": "OFL-1.1",
    "fonts-roboto-slab": "Apache-2.0",
    "fonts-roboto-unhinted": "Apache-2.0",
    "fonts-routed-gothic": "OFL-1.1",
    "fonts-sil-charis": "OFL-1.1",
    "fonts-texgyre": "GUST Font License",
    "fonts-vollkorn": "OFL-1.1",
    "fonts-yanone-kaffeesatz": "OFL-1.1",
    "fonts-yrsa-rasa": "OFL-1.1",
}

# Sheets of 13 x 5 cards, and the letters each prints for ace, jack, queen and king where we take its ranks.
VECTOR_DECKS = {
    "anglo": "AJQK",
    "anglo_modern": "AJQK",
    "anglo_poker": "AJQK",
    "atlasnye": "AJQK",
    "bonded": "AJQK",
    "gnomangelo": "AJQK",
    "guyenne-classic": "",
    "neoclassical": "AJQK",
    "plastic": "AJQK",
    "slavic_costumes": "TBДK",
    "ancient_french": "",
    "bellot": "",
    "berlin": "",
    "dondorf": "",
    "lattmann": "",
    "orell": "",
    "paris": "",
    "rheinland": "",
    "tarocco": "",
    "tigullio": "",
}
UNSEEN_RUSSIAN_DECK = "Атласные"
"""Its letters are never trained on. Its pictures are those of `atlasnye`."""


def fetch(folder: Path) -> None:
    """Unpack each package under `folder`, licence included. Installs nothing, and skips what is there."""
    missing = [name for name in PACKAGES if not (folder / name).is_dir()]
    if missing and not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
        raise RuntimeError(
            f"The art comes from Debian. Without apt-get, unpack each of {missing} under {folder}."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for name in missing:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            download = subprocess.run(
                ["apt-get", "download", name], cwd=scratch, capture_output=True, text=True
            )
            if download.returncode:
                raise RuntimeError(f"Could not fetch {name}; try `apt-get update`. {download.stderr.strip()}")
            unpacked = Path(scratch, name)
            subprocess.run(["dpkg-deb", "-x", *Path(scratch).glob("*.deb"), unpacked], check=True)
            unpacked.rename(folder / name)
