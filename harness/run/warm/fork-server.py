"""Runs a Python program on each input in a fork of one interpreter. protocol.ts describes the messages."""

import atexit
import json
import os
import sys
import types
from typing import Dict, List, NoReturn, Union

Answer = Dict[str, Union[int, float, str]]

settings = json.loads(sys.argv[1])
entry: str = settings["entry"]


def replace_with_file(descriptor: int, flags: int) -> None:
    file = os.open("stream", os.O_RDWR | os.O_CREAT | os.O_EXCL | flags, 0o600)
    os.unlink("stream")
    os.dup2(file, descriptor)
    os.close(file)


def be_program(code: types.CodeType, args: List[str]) -> NoReturn:
    """Ends as the interpreter would, without the milliseconds that it takes to tear itself down."""
    status = 1
    try:
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = entry
        sys.argv = [entry, *args]
        try:
            exec(code, module.__dict__)
            ending = 0
        except SystemExit as stop:
            ending = 0 if stop.code is None else stop.code & 0xFF if isinstance(stop.code, int) else 1
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        if not sys.stdout.closed:
            sys.stdout.flush()
        module.__dict__.clear()  # Closes, and so flushes, any stream that the program opened itself.
        status = ending
    finally:
        os._exit(status)


def empty_folder() -> bool:
    """Removes the files that a case has left. False if the folder cannot be made as it was that simply."""
    try:
        for name in os.listdir("."):
            if name != "dev":
                os.unlink(name)
        return len(os.listdir("dev")) == 3
    except OSError:
        return False


def run(code: types.CodeType, text: str, args: List[str]) -> Answer:
    data = text.encode("latin-1")
    os.pwrite(0, data, 0)
    os.ftruncate(0, len(data))
    os.lseek(0, 0, os.SEEK_SET)
    os.ftruncate(1, 0)
    child = os.fork()
    if child == 0:
        be_program(code, args)
    _, ending, usage = os.wait4(child, 0)
    size = os.fstat(1).st_size
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cpu_ms = (usage.ru_utime + usage.ru_stime) * 1000
    is_large = size > settings["outputBytes"] or peak_bytes > settings["memoryBytes"] * 0.75
    if not empty_folder():
        return {"doubt": "program"}
    if cpu_ms > settings["slowMs"] or is_large or not os.WIFEXITED(ending):
        return {"doubt": "case"}
    stdout = os.pread(1, size, 0).decode("latin-1")
    return {"status": os.WEXITSTATUS(ending), "stdout": stdout, "cpuTimeMs": cpu_ms}


def serve() -> None:
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    replace_with_file(0, 0)
    replace_with_file(1, os.O_APPEND)
    sys.path[0] = os.path.dirname(entry)
    for name in set(settings["preload"]) & set(getattr(sys, "stdlib_module_names", ())):
        try:
            __import__(name)
        except ImportError:
            pass  # The program will meet the same error.
    with open(entry, "rb") as source:
        code = compile(source.read(), entry, "exec", dont_inherit=True)
    greeting = {"status": 0, "stdout": "", "cpuTimeMs": 0}
    for line in questions:
        question = json.loads(line)
        is_greeting = question["input"] is None
        answer = greeting if is_greeting else run(code, question["input"], question["args"])
        answers.write(json.dumps(answer).encode() + b"\n")
        answers.flush()


serve()
