"""Checks a file's syntax, and prints one fact a line about it and the interpreter.

It runs in Python 2 as well, so its types are in comments.
"""

import ast
import os
import sys
import textwrap

PYTHON2_NAMES = {"xrange", "unicode", "unichr", "long", "basestring", "raw_input", "cmp", "izip", "imap", "ifilter"}
PYTHON2_ATTRIBUTES = {"maxint", "iteritems", "iterkeys", "itervalues", "has_key", "izip", "izip_longest", "imap", "ifilter"}
# What each minor version of Python 3 added to the builtins and to the modules that LeetCode imports,
# but for types and for names as common as "replace". "f(k=)" is a keyword argument of a function.
ADDITIONS = {
    9: "lcm nextafter ulp randbytes removeprefix removesuffix",
    10: "pairwise bit_count correlation covariance linear_regression zip(strict=) bisect(key=) bisect_left(key=) "
    "bisect_right(key=) insort(key=) insort_left(key=) insort_right(key=)",
    11: "cbrt exp2",
    12: "batched sumprod binomialvariate",
    13: "fma kde kde_random batched(strict=)",
    14: "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max Placeholder is_none is_not_none from_number "
    "map(strict=) reduce(initial=)",
}
NEW_NAMES = {name: minor for minor, names in ADDITIONS.items() for name in names.split()}
PYTHON3_NODES = {"AnnAssign", "JoinedStr", "Nonlocal", "NamedExpr", "YieldFrom", "Match"}


def say(key, value):
    # type: (str, object) -> None
    sys.stdout.write("%s %s\n" % (key, value))


def is_guarded(node):
    # type: (ast.AST) -> bool
    """Code for both versions tries an old name first, or asks for the version."""
    if isinstance(node, ast.Try):
        return any("NameError" in ast.dump(handler) or "AttributeError" in ast.dump(handler) for handler in node.handlers)
    return isinstance(node, (ast.If, ast.IfExp)) and "version" in ast.dump(node.test)


def bound_name(node):
    # type: (ast.AST) -> str | None
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.Attribute):
        return None if isinstance(node.ctx, ast.Load) else node.attr
    if isinstance(node, ast.alias):
        return node.asname
    return getattr(node, "name", None) or getattr(node, "arg", None)


def used_name(node):
    # type: (ast.AST) -> str | None
    return getattr(node, "id", None) or getattr(node, "attr", None)


def survey(tree):
    # type: (ast.AST) -> None
    """Tells the signs of which Python a file was written for."""
    nodes = list(ast.walk(tree))
    bound = set(map(bound_name, nodes))
    guarded = {inner for node in nodes if is_guarded(node) for inner in ast.walk(node)}
    old, new, divisions = [], [], []
    for node in nodes:
        name = used_name(getattr(node, "func", node))
        if name not in bound and node not in guarded:
            if name in {ast.Name: PYTHON2_NAMES, ast.Attribute: PYTHON2_ATTRIBUTES}.get(type(node), ()):
                old.append((node.lineno, name))
            uses = [name] + ["%s(%s=)" % (name, keyword.arg) for keyword in getattr(node, "keywords", ())]
            new += [(NEW_NAMES[use], use) for use in uses if NEW_NAMES.get(use, 0) > sys.version_info[1]]
        if isinstance(getattr(node, "op", None), ast.Div):
            divisions.append(node.lineno)
    if old:
        say("old", "%s on line %d" % min(old)[::-1])
    if new:
        say("new", "%s, which came with Python 3.%d" % max(new)[::-1])
    if divisions:
        say("division", min(divisions))
    if any(type(node).__name__ in PYTHON3_NODES or getattr(node, "annotation", None) or getattr(node, "returns", None) for node in nodes):
        say("modern", True)


def check(path):
    # type: (str) -> None
    name = os.path.basename(path)
    with open(path, "rb") as file:
        raw = file.read()
    source = textwrap.dedent(raw if str is bytes else raw.decode())
    try:
        compile(source, name, "exec", dont_inherit=True)
    except SyntaxError as error:
        say("error", "%s:%s: %s: %s" % (name, error.lineno, type(error).__name__, error.msg))
        if error.text:
            say("error", "    " + error.text.strip())
        return
    if sys.version_info[0] >= 3:
        survey(ast.parse(source))


say("interpreter", sys.executable)
say("major", sys.version_info[0])
say("minor", sys.version_info[1])
check(sys.argv[1])
