"""A fork server: each run is a child of an interpreter that has started but has run nothing.

Arguments: the script, and the file that holds each run's input.
"""

import atexit
import gc
import os
import sys
import types

# Importing these has no effect that a script could notice, so it is done once for all runs.
HARMLESS = (
    "array bisect collections copy dataclasses enum functools heapq itertools math operator "
    "pprint queue re string threading time typing"
).split()


def run(code: types.CodeType, script: str, input_path: str) -> None:
    """Becomes the script, as far as it can tell, then ends as the interpreter would."""
    for number, path, mode in ((0, input_path, os.O_RDONLY), (2, os.devnull, os.O_WRONLY)):
        opened = os.open(path, mode)
        os.dup2(opened, number)
        os.close(opened)
    # The server's own stream object has read nothing, but takes its descriptor for a pipe.
    sys.stdin = sys.__stdin__ = open(0, closefd=False)  # type: ignore[misc]
    sys.argv = [script]
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = os.path.abspath(script)
    # The server's three frames must not count against the script.
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)
    try:
        exec(code, main.__dict__)
    except SystemExit as request:
        if request.code not in (None, 0):
            raise
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__):
        if stream is not None and not stream.closed:
            stream.flush()
    # Files that the script has left open are flushed as they are freed.
    main.__dict__.clear()
    os._exit(0)


def serve(script: str, input_path: str) -> None:
    with open(script, "rb") as file:
        code = compile(file.read(), os.path.abspath(script), "exec")
    sys.path[0] = os.getcwd()
    for name in HARMLESS:
        if name in code.co_names:
            __import__(name)
    # A collection in a child would otherwise copy every page that holds an object.
    if hasattr(gc, "freeze"):
        gc.freeze()
    while os.read(0, 1):
        child = os.fork()
        if child == 0:
            run(code, script, input_path)
        _, status, usage = os.wait4(child, 0)
        if status != 0:
            return
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        kilobytes = usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
        os.write(2, f"oracle2048-done {microseconds} {kilobytes}\n".encode())


serve(sys.argv[1], sys.argv[2])
