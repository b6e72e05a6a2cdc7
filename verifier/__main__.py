"""The `verify` process: signals, streams and the exit. `verifier.cli` has the commands."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

ERROR = 2
SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run() -> NoReturn:
    """It leaves at once, without waiting for a job that was stopped."""
    handled = [number for number in SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    for number in handled:
        signal.signal(number, lambda number, _: os._exit(128 + number))  # nothing is begun yet
    gc.set_threshold(1_000_000)  # imports and big files make many objects and little garbage
    output = sys.stdout or io.TextIOWrapper(io.BytesIO())  # there is none if it was closed
    output.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]

    from verifier.cli import main
    from verifier.runtime.files import discard_drafts

    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    code = ERROR
    try:
        for number in handled:
            signal.signal(number, interrupt)
        code = main()
        output.flush()
    except SystemExit as leaving:  # click ends a broken pipe with 1, which means "refuted"
        code = ERROR if leaving.code else 0
    except OSError:
        code = ERROR
    finally:
        discard_drafts()
        os._exit(128 + received[0] if received else code)


if __name__ == "__main__":
    run()
