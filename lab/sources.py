"""Which table the settings mean: a bundled one, or the visitor's own."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from lab.datasets import bundled
from lab.messages import Refusal
from lab.reading.options import MOST_BYTES, Options, Progress, options_of
from lab.settings import BUNDLED, UPLOAD, Settings
from lab.table import Table


@dataclass(eq=False)
class Upload:
    """A file, in memory. The bytes are kept so that it can be read again another way."""

    name: str
    data: bytes = field(repr=False)
    id: str = field(default_factory=secrets.token_hex)
    _read: tuple[Options, Table] | None = None

    @property
    def last_table(self) -> Table | None:
        """As it was last read without a refusal."""
        return self._read and self._read[1]

    def table(self, options: Options, progress: Progress = lambda _: None) -> Table:
        read = self._read
        if read is None or read[0] != options:
            from lab.reading.reader import read_table  # loads pandas, which bundled data never need

            try:
                read = self._read = options, read_table(self.name, self.data, options, progress)
            finally:
                progress(1)
        return read[1]


def from_disk(path: Path) -> Upload:
    try:
        with path.open("rb") as file:
            return Upload(path.name, file.read(MOST_BYTES + 1))  # enough to know it is too much
    except OSError as error:
        raise Refusal("no_file", name=str(path), why=error.strerror, names=BUNDLED) from None


def table_for(settings: Settings, upload: Upload | None) -> Table:
    if settings.data != UPLOAD:
        return bundled(settings)
    if upload is None:
        raise Refusal("file_needed")
    return upload.table(options_of(settings))
