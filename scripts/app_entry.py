"""Where the stand-alone app starts. It stands in for Python, so its children start here too."""

import multiprocessing
import os
import sys

for stream, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
    if getattr(sys, stream) is None:  # A program with no console has none of them.
        setattr(sys, stream, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115

multiprocessing.freeze_support()

if sys.argv[1:3] == ["-m", "boardgames.ai.jit.builder"]:
    from boardgames.ai.jit import builder

    builder.main(*sys.argv[3:])
elif sys.argv[1:3] == ["-m", "boardgames.ai.learning.background"]:
    from boardgames.ai.learning import background

    background.main(*sys.argv[3:])
else:
    from boardgames.cli import main

    sys.exit(main())
