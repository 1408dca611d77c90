"""The stock of glyphs, signs and pictures that decks and tables are invented from."""

import gzip
import pickle
import re
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from PIL import ImageFont

from ginsight.datasets.arrays import Mask, Pixels, load_picture, resized, trimmed
from ginsight.datasets.decks import sources
from ginsight.datasets.decks.flat_indices import cut_ink, top_left_indices
from ginsight.datasets.decks.glyphs import drawn_suits, font_glyphs, to_height
from ginsight.datasets.labels import LETTERINGS, SUITS, glyph_of

Faces = dict[tuple[int, str], Pixels]
"""A deck's flat faces by rank (1 to 13) and suit letter."""

NOT_FOR_INDICES = re.compile(
    r"ital|obli|hairline|thin|extralight|math|chorus|dots|smallcaps|-it|_[a-z]*i[a-z]*\.|_k\.|[bo]i\.|_r[bz]?i"
    r"|cmun(?!rm|bx\.|ss|sx|tt|tb|orm|obx|bmr|bbx|btl)|pt[a-z]\d6|Rasa|yrsa-?light",
    re.IGNORECASE,
)
SHEET_CARD_WIDTH = 300


@dataclass
class Art:
    fonts: list[dict[str, Mask]] = field(default_factory=list)
    printed_ranks: list[dict[str, Mask]] = field(default_factory=list)
    """Rank glyphs cut from whole decks; a font supplies those that a set lacks."""
    suits: list[dict[str, Mask]] = field(default_factory=list)
    courts: list[Faces] = field(default_factory=list)
    """For each deck, the pictures of its jacks, queens and kings, without their indices."""
    emblems: list[Pixels] = field(default_factory=list)
    """Jokers' pictures and ornate aces."""
    whole_faces: list[Pixels] = field(default_factory=list)
    """Small pictures of aces, courts and jokers as their decks print them, some with no index at all."""
    backs: list[Pixels] = field(default_factory=list)
    surfaces: list[Pixels] = field(default_factory=list)
    photographs: list[Pixels] = field(default_factory=list)
    """Of anything but cards, to print on backs and leaflets."""

    def add_deck(self, faces: Faces, letters: tuple[str, ...] | None) -> None:
        """Take a deck's signs and pictures, and its ranks if we know its `letters`."""
        self.courts.append({(rank, suit): _middle(face) for (rank, suit), face in faces.items() if rank > 10})
        self.emblems.append(_middle(faces[1, "S"]))
        self.suits.append({suit: _centre_pip(faces[3, suit]) for suit in SUITS})
        ranks, suits = {}, {}
        for ((rank, suit), face), index in zip(
            faces.items(), top_left_indices([*faces.values()]) or (), strict=False
        ):
            if index.found and (letters or 1 < rank < 11):
                ranks[glyph_of(rank, letters or LETTERINGS["english"])] = to_height(
                    cut_ink(face, index.boxes[0])
                )
            if index.found and rank < 4:
                suits[suit] = to_height(cut_ink(face, index.boxes[1]))
        if len(ranks) >= 7:
            self.printed_ranks.append(ranks)
        if len(suits) == 4:
            self.suits.append(suits)


def _middle(face: Pixels) -> Pixels:
    height, width = face.shape[:2]
    middle = face[round(height * 0.09) : round(height * 0.91), round(width * 0.18) : round(width * 0.82)]
    paper = np.percentile(face.reshape(-1, 3)[::7], 90, axis=0)
    return resized(np.clip(middle / paper * 255, 0, 255).astype(np.uint8), 190, 340)


def _centre_pip(three: Pixels) -> Mask:
    height, width = three.shape[:2]
    middle = three[round(height * 0.375) : round(height * 0.625), round(width * 0.3) : round(width * 0.7)]
    ink = cv2.threshold(middle.min(axis=2), 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    _, parts, stats, _ = cv2.connectedComponentsWithStats(ink)
    return to_height(trimmed((parts == 1 + stats[1:, 4].argmax()).astype(np.uint8) * 255))


def plain_art() -> Art:
    """Enough to draw a deck with nothing fetched: Pillow's own font, and suits made of curves."""
    suits = [drawn_suits(np.random.default_rng(seed)) for seed in range(8)]
    return Art(fonts=[font_glyphs(ImageFont.load_default(110))], suits=suits)


def vector_deck(folder: Path, name: str) -> tuple[Faces, list[Pixels], Pixels]:
    """The faces, the two jokers and the back of a deck that was fetched into `folder`."""
    import resvg_py

    path = next(folder.glob(f"*/usr/share/aisleriot/cards/{name}.svgz"))
    svg = gzip.decompress(path.read_bytes()).decode()
    png = resvg_py.svg_to_bytes(
        svg_string=svg, width=13 * SHEET_CARD_WIDTH, background="white", skip_system_fonts=True
    )
    sheet = cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_COLOR_RGB)
    assert sheet is not None
    rows = [
        np.hsplit(row[:, : 13 * SHEET_CARD_WIDTH], 13) for row in np.vsplit(sheet[: len(sheet) // 5 * 5], 5)
    ]
    faces = {(rank + 1, suit): rows[row][rank] for row, suit in enumerate(SUITS) for rank in range(13)}
    return faces, rows[4][:2], rows[4][2]


def _add_vector_deck(art: Art, folder: Path, name: str) -> None:
    faces, jokers, back = vector_deck(folder, name)
    art.add_deck(faces, tuple(sources.VECTOR_DECKS[name]) or None)
    art.emblems.append(_middle(jokers[1]))
    art.backs.append(back[14:-14, 14:-14].copy())
    pictured = [face for (rank, _), face in faces.items() if not 1 < rank < 11] + jokers * 3
    art.whole_faces += [resized(face[6:-6, 6:-6], 64, 92) for face in pictured]


def fetched_art(folder: Path) -> Art:
    """Debian's fonts and vector decks, fetched into `folder` and prepared on first use."""
    prepared = folder / "prepared-2.pickle"  # numbered, so that art prepared by an older release is not used
    if not prepared.exists():
        sources.fetch(folder)
        art = plain_art()
        for path in sorted(folder.glob("fonts-*/**/*.[ot]tf")):
            if not NOT_FOR_INDICES.search(path.name):
                font = ImageFont.truetype(path, 110)
                if "ital" not in str(font.getname()[1]).lower():
                    art.fonts.append(font_glyphs(font))
        for name in sources.VECTOR_DECKS:
            _add_vector_deck(art, folder, name)
        for path in sorted(folder.glob("palapeli-data/**/*.jpg")):
            photo = load_picture(path)
            art.photographs.append(resized(photo, 640, 640 * photo.shape[0] / photo.shape[1]))
        prepared.with_suffix(".part").write_bytes(pickle.dumps(art))
        prepared.with_suffix(".part").replace(prepared)
    loaded: Art = pickle.loads(prepared.read_bytes())
    return loaded
