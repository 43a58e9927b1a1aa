"""The harness for Python. Given only a file, it checks the syntax and names the interpreter."""

from __future__ import annotations

import faulthandler
import inspect
import os
import sys
import textwrap
import threading
import time
import types
from collections.abc import Callable

FILE = os.path.basename(sys.argv[1])
# A level of a memoised search counts several times: cache, function, builtin and generator.
RECURSION_LIMIT = 800_000
DEEP = 1000  # a game of this size or more can recurse far enough to need shallow()
# What LeetCode imports for a solution. A later name replaces an earlier one.
STAR_IMPORTS = (
    "typing string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json builtins"
).split()


class Channel:
    """The judge's ends of stdin and stdout, out of the solution's reach."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.dup(1)
        self.tag = os.environ["SOLVEBENCH_TAG"]
        self.pid = os.getpid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def reply(self, text: str) -> None:
        if os.getpid() != self.pid:  # the solution has forked
            os._exit(0)
        for stream in sys.__stdout__, sys.__stderr__:
            if not stream.closed:
                stream.flush()
        line = text[:1000].replace("\n", "\\n").replace("\r", "\\r")
        os.write(self.replies, f"\n{self.tag} {line}\n".encode(errors="backslashreplace"))


def compiled() -> types.CodeType:
    with open(sys.argv[1], encoding="utf-8") as file:
        return compile(textwrap.dedent(file.read()), FILE, "exec", dont_inherit=True)


def check() -> None:
    try:
        compiled()
    except SyntaxError as error:
        shown = f"\n    {error.text.strip()}" if error.text else ""
        sys.exit(f"{FILE}:{error.lineno}: {type(error).__name__}: {error.msg}{shown}")
    print("interpreter", sys.executable)


def allow_deep_recursion() -> None:
    """Holds for the calling thread. The solution cannot lower the limits again."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.setrecursionlimit = lambda limit: None
    if (3, 12) <= sys.version_info < (3, 14):
        # These versions count calls through C, as those of functools.cache are, against a
        # small limit that has no setting. Leaving a call that was never entered raises it.
        try:
            from ctypes import pythonapi
        except ImportError:
            return
        for _ in range(RECURSION_LIMIT):
            pythonapi.Py_LeaveRecursiveCall()


def shallow(consumer: Callable[..., object]) -> Callable[..., object]:
    """Before Python 3.12, dropping an unfinished generator searches all the running ones for an
    exception being handled, so recursion through any(... for ...) takes quadratic time. An
    exception close by ends the search."""

    def consume(*arguments: object) -> object:
        try:
            raise GeneratorExit
        except GeneratorExit as marker:
            marker.__context__ = marker.__traceback__ = None
            return consumer(*arguments)

    return consume


def load(largest_size: int) -> dict[str, object]:
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = FILE
    for name in STAR_IMPORTS:
        exec(f"from {name} import *", vars(module))
    exec("import " + ", ".join(STAR_IMPORTS), vars(module))
    if not hasattr(module, "cache"):  # before Python 3.9
        module.cache = module.functools.cache = module.lru_cache(maxsize=None)
    if sys.version_info < (3, 12) and largest_size >= DEEP:
        module.any, module.all, module.next = shallow(any), shallow(all), shallow(next)
    exec(compiled(), vars(module))
    return vars(module)


def spellings(names: list[str], methods: list[str]) -> list[str]:
    """Any case and any underscores will do, though LeetCode's own spelling comes first."""
    exact = [method for method in methods if method in names]
    loose = [name for name in names if name.replace("_", "").lower() == methods[0].lower()]
    return exact + sorted(loose, key=lambda name: name.startswith("_"))


def takes(function: object, count: int) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # it has no signature to look at
        pass
    return True


def entry_point(scope: dict[str, object], methods: list[str], count: int) -> Callable[..., object] | None:
    solution = scope.get("Solution")
    for name in spellings(dir(solution), methods):
        needs_self = isinstance(inspect.getattr_static(solution, name), types.FunctionType)
        if takes(getattr(solution, name), count + needs_self):
            return lambda *arguments: getattr(solution(), name)(*arguments)
    return next((scope[name] for name in spellings(list(scope), methods) if takes(scope[name], count)), None)


def answer_text(answer: object, answer_type: str) -> str:
    """A number may stand for a boolean, as in `return n % 4`. Other types show as they are."""
    if type(answer).__module__ == "numpy":
        answer = answer.tolist()
    if answer_type == "boolean" and isinstance(answer, int):
        return "true" if answer else "false"
    if answer_type == "integer" and isinstance(answer, float) and answer.is_integer():
        return str(int(answer))
    if answer_type == "word" and isinstance(answer, str):
        return answer
    return repr(answer)


def failure(error: BaseException) -> str:
    line, trace = 0, error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE:
            line = trace.tb_lineno
        trace = trace.tb_next
    kind = "memory" if isinstance(error, MemoryError) else "crash"
    return f"{kind} {line} 0 " + f"{type(error).__name__}: {error}".rstrip(": ")


def serve(channel: Channel, largest_size: str, methods: str, shape: str, answer_type: str, signature: str) -> None:
    solve = entry_point(load(int(largest_size)), methods.split(","), 1 if shape == "row" else int(shape))
    if solve is None:
        channel.reply(f"unusable 0 0 {signature}")
        return
    channel.reply("ready")
    for request in channel.requests:
        calls, *numbers = map(int, request.split())
        copies = [[numbers.copy()] if shape == "row" else numbers for _ in range(calls)]
        start = time.perf_counter_ns()
        for arguments in copies:
            answer = solve(*arguments)
        elapsed = time.perf_counter_ns() - start
        channel.reply(f"answer {calls} {elapsed} {answer_text(answer, answer_type)}")


def run() -> None:
    channel = Channel()
    try:
        allow_deep_recursion()
        serve(channel, *sys.argv[3:])
    except BaseException as error:
        channel.reply(failure(error))
    os._exit(0)


if len(sys.argv) == 2:
    check()
else:
    faulthandler.enable()
    # Windows takes less than 256 MiB.
    threading.stack_size(min(int(sys.argv[2]), 0xFFF0000) if os.name == "nt" else int(sys.argv[2]))
    server = threading.Thread(target=run)
    server.start()
    server.join()
