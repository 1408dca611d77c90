"""A backup as a zip file: where everything is in it, and reading one that cannot be trusted.

No name in a zip is ever used as a path. Files are looked up under names that are made here from checked ids.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

from ginsight.api.errors import Refusal
from ginsight.api.limits import MAX_EXPORT_BYTES, MEGABYTE, too_intricate

CONTENTS = "ginsight-backup.json"
NOTES = "record.json"
JPEG_START = b"\xff\xd8\xff"

MAX_PHOTO_BYTES = 32 * MEGABYTE
"""A stored photo takes about half a megabyte."""
MAX_LISTING_BYTES = 32 * MEGABYTE
"""Of the zip's own list of its files, which is read whole: about 400,000 games and photos."""
MOST_GROWTH = 100
"""Times its own size that a zip may unpack to. Games grow about ten times, and a zip bomb a thousand."""

_OURS = re.compile(
    r"ginsight-backup\.json|record\.json|games/[0-9a-f]{12}(\.beside)?\.json|photos/[0-9a-f]{12}(\.json|-\d+\.jpg)"
)
_LITTER = re.compile(r"(.*/)?(__MACOSX/.*|\.DS_Store|Thumbs\.db|)")
"""Folders, and what a Mac or Windows adds when a backup is unpacked and zipped again."""
_ESCAPES = re.compile(r"^/|^\w:|\\|(^|/)\.\.(/|$)")
_ENCRYPTED = 0x1


def game_file(game_id: str) -> str:
    return f"games/{game_id}.json"


def beside_file(game_id: str) -> str:
    return f"games/{game_id}.beside.json"


def draft_file(draft_id: str) -> str:
    return f"photos/{draft_id}.json"


def photo_file(draft_id: str, number: int) -> str:
    return f"photos/{draft_id}-{number}.jpg"


def bad_backup(cause: str) -> Refusal:
    return Refusal("bad_backup", f"{cause} Nothing was changed.")


class _Outlet(io.RawIOBase):
    """Collects what is written until it is taken. It cannot seek, so zipfile never goes back."""

    def __init__(self) -> None:
        self.chunks: list[bytes] = []

    def write(self, data: Any) -> int:
        self.chunks.append(bytes(data))
        return len(self.chunks[-1])


def zip_files(files: Iterator[tuple[str, bytes]], made: datetime) -> Iterator[bytes]:
    """A zip of these names and contents, a piece at a time, so that only one file is ever in memory."""
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w") as archive:
        for name, content in files:
            member = zipfile.ZipInfo(name, made.timetuple()[:6])
            member.external_attr = 0o600 << 16
            # A file that shrank as much as a zip bomb does would get its own backup refused.
            plain = not name.endswith(".json") or len(content) > MOST_GROWTH * len(zlib.compress(content))
            # Level 0 stores. Some unzippers cannot find the end of a streamed file that is not deflated.
            archive.writestr(
                member, content, zipfile.ZIP_DEFLATED, 0 if plain else zlib.Z_DEFAULT_COMPRESSION
            )
            yield b"".join(outlet.chunks)
            outlet.chunks.clear()
    yield b"".join(outlet.chunks)


class _Limited:
    """A file that refuses to read more than `most` bytes at once. zipfile reads a listing of any size whole."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.most: int | None = MAX_LISTING_BYTES
        self.seek, self.tell, self.seekable = file.seek, file.tell, lambda: True

    def read(self, size: int = -1) -> bytes:
        if self.most and size > self.most:
            raise _oversized("The zip lists more files than a backup can hold.")
        return self._file.read(size)


class Archive:
    """An opened backup whose listing has been checked."""

    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
        limited = _Limited(file)
        with _unzipping("The zip is damaged or cut short."):
            self._zip = zipfile.ZipFile(limited)
        limited.most = None
        self._members = _ours(self._zip.infolist())
        if sum(member.file_size for member in self._members.values()) > MOST_GROWTH * size + MEGABYTE:
            raise _oversized("The zip unpacks to far more than a backup of its size would.")

    def read(self, name: str) -> bytes:
        """A file's whole content, held to its checksum."""
        member = self._members.get(name)
        if member is None:
            raise bad_backup(f"The backup is incomplete: {name} is missing.")
        limit = MAX_EXPORT_BYTES if name.endswith(".json") else MAX_PHOTO_BYTES
        if member.file_size > limit:
            raise _oversized(f"{name} in the backup is larger than {limit // MEGABYTE} MB.")
        with _unzipping(f"The backup is damaged at {name}."), self._zip.open(member) as file:
            # Asking for no more than is listed keeps a file that lies about its size from filling memory.
            content: bytes = file.read(member.file_size + 1)
        if name.endswith(".json") and too_intricate(content):
            raise _oversized(f"{name} in the backup holds more than any game does.")
        return content


def _ours(listed: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    if any(_ESCAPES.search(member.filename) for member in listed):
        raise bad_backup("The zip names a file outside its own folder, which no Ginsight backup does.")
    listed = [member for member in listed if not _LITTER.fullmatch(member.filename)]
    # Safari unpacks what it downloads, and zipping that folder again puts its name in front of everything.
    folders = [
        member.filename.removesuffix(CONTENTS) for member in listed if member.filename.endswith(CONTENTS)
    ]
    if not folders:
        raise bad_backup("This zip is not a Ginsight backup.")
    members = {}
    for member in listed:
        name = member.filename.removeprefix(folders[0])
        if not _OURS.fullmatch(name) or name in members:
            raise bad_backup(f"The zip holds a file that is no part of a backup, {name[:80]!r}.")
        if member.flag_bits & _ENCRYPTED or member.compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            raise bad_backup("The zip has a password, or is packed in a way that Ginsight does not read.")
        members[name] = member
    return members


def _oversized(cause: str) -> Refusal:
    return Refusal("too_large", f"{cause} Nothing was changed.")


@contextmanager
def _unzipping(cause: str) -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        ValueError,
        OverflowError,
        NotImplementedError,
    ) as error:
        raise bad_backup(cause) from error
