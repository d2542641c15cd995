"""The command line. The reader starts through here, so whatever it does not need is imported late."""

import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from paperdeck.search import PaperdeckError, log, see_the_log
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.parser import UsageError, parse

INTERRUPTED = 130


def run() -> NoReturn:
    # NumPy would otherwise start a thread for each core as it is imported, for sums too small to share.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    streams.prepare()
    status = main(sys.argv[1:])
    streams.finish(interrupted=status == INTERRUPTED)
    sys.exit(status)


def main(words: Sequence[str]) -> int:
    """Do what the words ask, and return the exit status."""
    try:
        arguments = parse(words)
        return int(arguments.run(arguments))
    except SystemExit as finished:  # how argparse ends --help and --version
        return int(finished.code or 0)
    except UsageError as error:
        streams.say(str(error))
        return 2
    except PaperdeckError as error:
        streams.complain(error)
    except OSError as error:
        streams.complain(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        log.exception("A command failed")
        streams.complain(f"an unexpected failure, {error!r}{see_the_log()}")
    return 1
