"""The harness for Python. It runs in Python 2 as well, so its types are in comments."""

import __future__
import ast
import inspect
import os
import sys
import textwrap
import threading
import time
import types

FILE, FOLDER, STACK_BYTES, LARGEST_SIZE, CLASS, METHODS, SHAPE, ANSWER_TYPE = sys.argv[1:]
PYTHON2 = sys.version_info[0] == 2
# A level of a memoised search counts several times: cache, function, builtin and generator.
RECURSION_LIMIT = 800000
DEEP = 1000  # a game of this size or more can recurse far enough to need shallow()
# What LeetCode imports for a solution. A later name replaces an earlier one.
STAR_IMPORTS = "string re datetime collections heapq bisect copy math random itertools functools operator io sys json".split()
STAR_IMPORTS = STAR_IMPORTS + ["__builtin__"] if PYTHON2 else ["typing", "statistics"] + STAR_IMPORTS + ["builtins"]
SORTED_CONTAINERS = "SortedList", "SortedDict", "SortedSet", "SortedKeyList"  # LeetCode has these too
INTEGERS = int, type(2**64)  # Python 2 has two kinds of each
STRINGS = str, type(u"")
COUNTING = os.environ["SOLVEBENCH_MODE"] == "counted"
steps = [0]
failed_imports = []  # type: list[str]


class Channel(object):
    """The judge's ends of stdin and stdout, out of the solution's reach."""

    def __init__(self):
        # type: () -> None
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.dup(1)
        self.tag = os.environ["SOLVEBENCH_TAG"]
        self.pid = os.getpid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def reply(self, text):
        # type: (str) -> None
        if os.getpid() != self.pid:  # the solution has forked
            os._exit(0)
        for stream in sys.__stdout__, sys.__stderr__:
            if not stream.closed:
                stream.flush()
        line = "\n%s %s\n" % (self.tag, text[:1000].replace("\n", "\\n").replace("\r", "\\r"))
        os.write(self.replies, line if isinstance(line, bytes) else line.encode("utf-8", "backslashreplace"))


def allow_deep_recursion():
    # type: () -> None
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


def shallow(consumer):
    # type: (Callable[..., object]) -> Callable[..., object]
    """Before Python 3.13, dropping an unfinished generator searches all the running ones for an
    exception being handled, so recursion through any(... for ...) takes quadratic time. An
    exception close by ends the search."""

    def consume(*arguments):
        # type: (*object) -> object
        try:
            raise GeneratorExit
        except GeneratorExit as marker:
            marker.__context__ = marker.__traceback__ = None
            return consumer(*arguments)

    return consume


def copied(value):
    # type: (object) -> object
    """Counts a step for each item of a sequence."""
    if type(value) in (list, tuple, bytes) + STRINGS:
        steps[0] += len(value)
    return value


class CopyCounter(ast.NodeTransformer):
    """Passes to copied() each sequence that an expression is sure to make or to go through in full."""

    CONSUMERS = "sum", "min", "max", "sorted", "list", "tuple", "set", "frozenset", "join"
    SCANS = "copy", "count", "reverse", "sort"
    ZERO = ast.dump(ast.parse("0", mode="eval").body)

    def counted(self, node):
        # type: (ast.expr) -> ast.expr
        return ast.copy_location(ast.Call(func=ast.Name("_copied", ast.Load()), args=[node], keywords=[]), node)

    def visit_Subscript(self, node):
        # type: (ast.Subscript) -> ast.expr
        self.generic_visit(node)
        return self.counted(node) if isinstance(node.slice, ast.Slice) and isinstance(node.ctx, ast.Load) else node

    def visit_BinOp(self, node):
        # type: (ast.BinOp) -> ast.expr
        self.generic_visit(node)
        displays = [side for side in (node.left, node.right) if isinstance(side, (ast.List, ast.Tuple))]
        return self.counted(node) if displays else node

    def visit_Call(self, node):
        # type: (ast.Call) -> ast.expr
        self.generic_visit(node)
        method, arguments = getattr(node.func, "attr", None), node.args
        shifts = method in ("pop", "insert") and arguments and ast.dump(arguments[0]) == self.ZERO
        if shifts or method in self.SCANS and len(arguments) <= 1:
            node.func.value = self.counted(node.func.value)
        elif (method or getattr(node.func, "id", None)) in self.CONSUMERS and len(arguments) == 1:
            if type(arguments[0]).__name__ != "Starred":
                node.args = [self.counted(arguments[0])]
        return node


def load():
    # type: () -> dict[str, object]
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = FILE
    scope = vars(module)
    with open(FILE, "rb") as file:
        source = file.read() if PYTHON2 else file.read().decode()
    for name in STAR_IMPORTS:
        exec("from %s import *" % name, scope)
    exec("import " + ", ".join(STAR_IMPORTS), scope)
    if not PYTHON2 and "cache" not in scope:  # before Python 3.9
        module.cache = module.functools.cache = module.lru_cache(maxsize=None)
    if not PYTHON2 and sys.version_info < (3, 13) and int(LARGEST_SIZE) >= DEEP:
        module.any, module.all, module.next = shallow(any), shallow(all), shallow(next)
    sys.path.append(FOLDER)  # of the user's file; it comes last, so that no neighbour hides a library
    with open("imports.txt") as file:
        optional = file.read().split("\f") + ["from sortedcontainers import " + name for name in SORTED_CONTAINERS if name in source]
    for line in optional:
        try:
            exec(line, scope)
        except (Exception, SystemExit):
            failed_imports.append(line)
    # Annotations are not evaluated, so they may use types that this Python lacks.
    flags = 0 if PYTHON2 else __future__.annotations.compiler_flag
    code = textwrap.dedent(source)
    if COUNTING:
        module._copied, code = copied, ast.fix_missing_locations(CopyCounter().visit(ast.parse(code, FILE)))
    exec(compile(code, FILE, "exec", flags, dont_inherit=True), scope)
    return scope


def spellings(names):
    # type: (list[str]) -> list[str]
    """Any case and any underscores will do, though LeetCode's own spelling comes first."""
    methods = METHODS.split(",")
    plain = [method.replace("_", "").lower() for method in methods]
    loose = [name for name in names if name.replace("_", "").lower() in plain]
    return [method for method in methods if method in names] + sorted(loose, key=lambda name: name.startswith("_"))


def takes(function, count):
    # type: (object, int) -> bool
    try:
        if PYTHON2:
            inspect.getcallargs(getattr(function, "__func__", function), *range(count))
        else:
            inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # it has no signature to look at
        pass
    return True


def entry_point(scope):
    # type: (dict[str, object]) -> Callable[..., object] | None
    for owner in scope.get("Solution"), scope.get(CLASS):
        for name in spellings(dir(owner)):
            method = getattr(owner, name)
            needs_self = inspect.ismethod(method) if PYTHON2 else inspect.isfunction(inspect.getattr_static(owner, name))
            if takes(method, len(SHAPE) + needs_self):
                return lambda *arguments: getattr(owner(), name)(*arguments)
    return next((scope[name] for name in spellings(list(scope)) if takes(scope[name], len(SHAPE))), None)


def answer_text(answer):
    # type: (object) -> str
    """A number may stand for a boolean, as in `return n % 4`. Other types show as they are."""
    if type(answer).__module__ == "numpy":
        answer = answer.tolist()
    if ANSWER_TYPE == "boolean" and isinstance(answer, INTEGERS):
        return "true" if answer else "false"
    if ANSWER_TYPE == "integer" and (type(answer) in INTEGERS or isinstance(answer, float) and answer.is_integer()):
        return str(int(answer))
    if ANSWER_TYPE == "word" and isinstance(answer, STRINGS):
        return answer
    return repr(answer)


def failure(error, trace):
    # type: (BaseException, types.TracebackType) -> str
    if isinstance(error, NameError) and any("'%s'" % name in str(error) for name in SORTED_CONTAINERS):
        return "lacks 0 0 the Python package sortedcontainers"
    if isinstance(error, NameError) and not isinstance(error, UnboundLocalError) and failed_imports:
        return "lacks 0 0 a Python module (%s, and `%s` fails)" % (error, failed_imports[0])
    line = 0
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE:
            line = trace.tb_lineno
        trace = trace.tb_next
    text = ("%s: %s" % (type(error).__name__, error)).rstrip(": ")
    if isinstance(error, ImportError):
        return "lacks 0 0 a Python module (line %d: %s)" % (line, text)
    return "%s %d 0 %s" % ("memory" if isinstance(error, MemoryError) else "crash", line, text)


def step_counter():
    # type: () -> Callable[[], int]
    """Starts to count the calls and lines that run in the user's file."""

    def on_line(frame, event, argument):
        # type: (types.FrameType, str, object) -> object
        steps[0] += 1
        return on_line

    sys.settrace(lambda frame, event, argument: on_line if frame.f_code.co_filename == FILE else None)
    return lambda: steps[0]


def serve(channel, solve):
    # type: (Channel, Callable[..., object]) -> None
    if COUNTING:
        reading = step_counter()
    else:
        reading = (lambda: int(time.time() * 1e9)) if PYTHON2 else time.perf_counter_ns
    channel.reply("ready")
    for request in iter(channel.requests.readline, b""):
        numbers = [int(field) for field in request.split()]
        calls, row_end = numbers[0], len(numbers) - SHAPE.count("n")
        copies = [[numbers[1:row_end]] * SHAPE.count("r") + numbers[row_end:] for _ in range(calls)]
        start = reading()
        for arguments in copies:
            answer = solve(*arguments)
        spent = reading() - start
        channel.reply("answer %d %d %s" % (calls, spent, answer_text(answer)))


def run():
    # type: () -> None
    channel = Channel()
    try:
        allow_deep_recursion()
        solve = entry_point(load())
        if solve is None:
            channel.reply("missing")
        else:
            serve(channel, solve)
    except BaseException as error:
        channel.reply(failure(error, sys.exc_info()[2]))
    os._exit(0)


if not PYTHON2:
    import faulthandler

    faulthandler.enable()
# Windows takes less than 256 MiB.
threading.stack_size(min(int(STACK_BYTES), 0xFFF0000) if os.name == "nt" else int(STACK_BYTES))
server = threading.Thread(target=run)
server.start()
server.join()
