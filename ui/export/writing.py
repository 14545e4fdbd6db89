"""Write a set of files so that a failure leaves the folder as it was."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path


def write_all_or_none(folder: Path, files: Mapping[str, bytes]) -> None:
    """They are written aside first, which is where a full disk shows, and then only renamed."""
    folder = folder.resolve()  # so that "new/.." cannot pass for a folder of ours
    created = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".slopewalk-", dir=folder) as aside:
            for name, content in files.items():
                Path(aside, name).write_bytes(content)
            _move_in(Path(aside), folder, list(files))
    except BaseException as error:
        for outermost in created[-1:]:
            shutil.rmtree(outermost, ignore_errors=True)
        if isinstance(error, OSError):  # not the name of a temporary file
            raise OSError(error.errno, error.strerror, folder) from error
        raise


def _move_in(aside: Path, folder: Path, names: list[str]) -> None:
    earlier = Path(tempfile.mkdtemp(dir=aside))
    try:
        for name in names:
            if (folder / name).exists():
                (folder / name).rename(earlier / name)
            (aside / name).rename(folder / name)
    except BaseException:
        for name in names:
            if (earlier / name).exists():
                (earlier / name).replace(folder / name)
            elif not (aside / name).exists():
                (folder / name).unlink()
        raise
