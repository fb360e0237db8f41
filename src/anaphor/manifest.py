"""A model is a folder, and its manifest says what kind, in which format, and how it was made."""

import json
import zlib
from pathlib import Path
from typing import Any

from anaphor.errors import ModelError
from anaphor.files import write_atomically

MANIFEST = "manifest.json"
FORMAT_VERSION = 1


def read_manifest(folder: Path) -> dict[str, Any]:
    """Read the manifest, and check the files that it lists against their checksums."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT_VERSION:
            raise ModelError(
                f"the model in {folder} has format {manifest['format']}, which is newer than "
                "this release reads: upgrade anaphor"
            )
        present = {path.name: path for path in folder.iterdir()}
        for name, checksum in manifest.get("checksums", {}).items():
            if name not in present or _checksum(present[name]) != checksum:
                raise damaged(folder, f"{name} is missing or has changed")
    except ModelError:
        raise
    except FileNotFoundError:
        raise ModelError(
            f"{folder} has no {MANIFEST}: give a folder that anaphor train finished writing"
        ) from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise damaged(folder, f"{MANIFEST} cannot be read") from error
    return manifest


def write_manifest(folder: Path, manifest: dict[str, Any], files: list[str]) -> None:
    """Write it last: a folder without one is not taken for a model."""
    checksums = {name: _checksum(folder / name) for name in files}
    with write_atomically(folder / MANIFEST) as stream:
        json.dump({"format": FORMAT_VERSION, **manifest, "checksums": checksums}, stream, indent=2)
        stream.write("\n")


def damaged(folder: Path, cause: str) -> ModelError:
    return ModelError(f"the model in {folder} is damaged ({cause}): copy or install it again")


def _checksum(path: Path) -> str:
    return f"crc32:{zlib.crc32(path.read_bytes()):08x}"
