"""Find where a notebook's cells get their variables from."""

import builtins
import symtable
from collections.abc import Iterable


def read_names(scope: symtable.SymbolTable) -> set[str]:
    """List the global names that some code reads, in its functions too."""
    symbols = scope.get_symbols()
    own = {s.get_name() for s in symbols if s.is_global() and s.is_referenced()}
    return own.union(*map(read_names, scope.get_children()))


def origins(cells: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str | None]:
    """Map a cell, and each name that it uses but does not set, to the cell that set it.

    `cells` are pairs of a label and code, in order. One import is as good as another.
    """
    found: dict[tuple[str, str], str | None] = {}
    latest = dict.fromkeys(dir(builtins), "Python")
    for label, code in cells:
        scope = symtable.symtable(code, label, "exec")
        own = {
            symbol.get_name(): "an import" if symbol.is_imported() else label
            for symbol in scope.get_symbols()
            if symbol.is_imported() or symbol.is_assigned()
        }
        taken = read_names(scope) - set(own)
        found |= {(label, name): latest.get(name) for name in taken}
        latest |= own
    return found
