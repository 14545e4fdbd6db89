"""The `slopewalk` command, which also prints when a visitor's file or its table is freed."""

import gc
import sys
import weakref
from pathlib import Path


def announce(kind):
    create = kind.__init__

    def watched(self, *arguments, **named):
        create(self, *arguments, **named)
        if getattr(self, "bundled", None):
            return
        print("made", kind.__name__, flush=True)
        weakref.finalize(self, print, "freed", kind.__name__, flush=True)

    kind.__init__ = watched


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[2]))
    import cli
    from lab.sources import Upload
    from lab.table import Table

    announce(Upload)
    announce(Table)
    gc.disable()  # a quiet server allocates too little to set off a collection
    cli.run()
