"""The worker's own process: it answers one call at a time, and ends when the bot closes the pipe or dies."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from typing import Any, Literal

from bot.interaction.tracebacks import impersonal
from engine import Refused

# A backstop behind each job's own limits, where the system has one.
MEMORY_BYTES = 256 * 1024**2
SIZE_BYTES = 8  # Each answer begins with its length.

# Call a function; call one and keep its result; or call a method of what was kept.
Request = Literal["call", "keep", "use"]


def serve() -> None:
    # Ctrl+C and a service manager's stop reach the workers too, but the bot finishes what is in flight.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    sys.stdout = sys.stderr
    _cap_memory()
    kept: list[object] = []
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError), answers:
        while True:
            answer = answer_to(kept, *pickle.load(calls))
            answers.write(len(answer).to_bytes(SIZE_BYTES))
            answers.write(answer)
            answers.flush()


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # The host's own cap is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


def answer_to(kept: list[object], kind: Request, function: Any, arguments: tuple[object, ...]) -> bytes:
    try:
        if kind != "use":
            kept.clear()
        result = function(*kept, *arguments)
        if kind == "keep":
            kept.append(result)
        return pickle.dumps(("done", None if kind == "keep" else result))
    except Refused as refusal:
        return pickle.dumps(("refused", str(refusal)))
    except MemoryError:
        return pickle.dumps(("refused", "That needs more memory than one job may have. Nothing changed."))
    except Exception as error:
        return pickle.dumps(("failed", impersonal(error)))
