"""Checks a file's syntax, and prints one fact a line about it and the interpreter.

It runs in Python 2 as well, so its types are in comments.
"""

import ast
import os
import sys
import textwrap

PYTHON2_NAMES = {"xrange", "unicode", "unichr", "long", "basestring", "raw_input", "cmp", "izip", "imap", "ifilter"}
PYTHON2_ATTRIBUTES = {"maxint", "iteritems", "iterkeys", "itervalues", "has_key", "izip", "izip_longest", "imap", "ifilter"}
# The minor version of Python 3 that brought each name.
NEW_NAMES = {"lcm": 9, "pairwise": 10, "bit_count": 10, "cbrt": 11, "exp2": 11, "batched": 12, "sumprod": 12}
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


def survey(tree):
    # type: (ast.AST) -> None
    """Tells the signs of which Python a file was written for."""
    nodes = list(ast.walk(tree))
    bound = set(map(bound_name, nodes))
    guarded = {inner for node in nodes if is_guarded(node) for inner in ast.walk(node)}
    old, new, divisions = [], [], []
    for node in nodes:
        name = getattr(node, "id", None) or getattr(node, "attr", None)
        if name in (PYTHON2_NAMES if isinstance(node, ast.Name) else PYTHON2_ATTRIBUTES) and name not in bound and node not in guarded:
            old.append((node.lineno, name))
        if NEW_NAMES.get(name, 0) > sys.version_info[1] and name not in bound and node not in guarded:
            new.append((NEW_NAMES[name], name))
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
