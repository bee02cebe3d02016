"""The command line: the only place that sees argv."""

import argparse
import gc
import io
import os
import signal
import sys
import threading
import warnings
from importlib import import_module
from typing import NoReturn

from evosum.errors import EvosumError, unknown
from evosum.version import __version__

COMMANDS = {
    "summarize": "summarize files, folders or standard input",
    "rouge": "score any system's summaries against references",
    "compare": "compare runs: tables, significance tests and an HTML report",
    "tune": "tune an algorithm's parameters or feature weights on a corpus",
    "train": "fit a salience model to a corpus",
    "plugins": "list the installed operators, readers and algorithms",
}
HELP = """\
usage: evosum COMMAND [ARGUMENTS]      (evosum COMMAND --help explains each)
       evosum [-m] [KEY=VALUE]...      run an experiment with Hydra; -m sweeps over KEY=A,B

commands:
{commands}

examples:
  evosum summarize report.pdf --words 150
  evosum                                       the default algorithm on the packaged sample
  evosum +algo=ma_singledoc dataset=duc02
  evosum -m algo=lead,topline_ga seed=1,2
  evosum algo=ma_singledoc --cfg job           print every key of that experiment
  evosum --hydra-help                          Hydra's own options
"""


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"evosum: {message} (see {self.prog} --help)\n")


def run_as_program() -> NoReturn:
    """`main`, with the settings that only the owner of a process may make."""
    # The matrices are small: more threads would only take time to start, and cores from `--jobs`.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage. Searching them, now and at exit, is a fifth of one summary's time.
    if sys.argv[1:2] == ["summarize"]:
        gc.disable()
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    status = main(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def _interrupt(*_: object) -> NoReturn:
    """Ctrl-C. Within numba's compiler or an import it can be printed and dropped, so the end is made sure and quiet."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    deadline = threading.Timer(2, os._exit, [130])
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt


def main(arguments: list[str]) -> int:
    """Run a command. A user's mistake is one line on standard error, and a non-zero status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a redirected output would get a locale's narrow code page
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: complain(f"warning: {message}")
            status = _dispatch(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes standard output again at exit, which would print the error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (EvosumError, OSError) as error:
        complain(str(error))
        return 1
    return status


def complain(message: str) -> None:
    print("evosum:", " ".join(message.splitlines()), file=sys.stderr)


def _dispatch(arguments: list[str]) -> int:
    first = arguments[0] if arguments else "-"
    if first in COMMANDS:
        return import_module(f"evosum.cli.{first}").main(arguments[1:])
    if arguments in (["-h"], ["--help"], ["help"]):
        print(HELP.format(commands="\n".join(f"  {name:<11}{text}" for name, text in COMMANDS.items())), end="")
    elif arguments == ["--version"]:
        print(f"evosum {__version__}")
    elif "=" not in first and not first.startswith(("-", "~")):
        if os.path.isfile(first):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise EvosumError(f"'{first}' is a file, not a command; put summarize before it")
        raise unknown("command", first, COMMANDS)
    else:
        return import_module("evosum.cli.experiment").main(arguments)
    return 0
