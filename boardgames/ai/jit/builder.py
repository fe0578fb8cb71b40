"""The child processes that compile.

    build MODULE FOLDER   compile one module, and print any error
    ahead MODULE...       compile, at low priority, each module that needs it
    tied MODULE FOLDER    the same as `build`; `ahead` starts one for each module

The last two exit when their standard input closes, which means that their parent has ended.
"""

import os
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path

from boardgames.ai.jit import cache
from boardgames.core.errors import PluginError, describe
from boardgames.processes import lower_priority, when_input_ends


def _ahead(*names: str) -> None:
    lower_priority()
    when_input_ends(lambda: os._exit(1))
    for name in names:
        with suppress(PluginError):  # It is reported when the module is loaded.
            if folder := cache.unbuilt_folder(name):
                command = [sys.executable, "-m", cache.BUILDER, "tied", name, str(folder)]
                with subprocess.Popen(command, stdin=subprocess.PIPE) as child:
                    child.wait()  # Leaving the block would close its input, and so end it.


def _build(name: str, folder: str) -> None:
    try:
        with redirect_stdout(sys.stderr):
            cache.build_here(name, Path(folder))
    except OSError:
        os._exit(1)
    except (Exception, SystemExit) as error:
        os.write(1, describe(error).encode(errors="replace"))


def main(job: str, *arguments: str) -> None:
    if job == "tied":
        when_input_ends(lambda: os._exit(1))
    if job == "ahead":
        _ahead(*arguments)
    else:
        _build(*arguments)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
