"""Joins ES modules into plain scripts, without their comments and layout.

The bundlers in common use need Node.js or a compiler, and the server must run from a clone with neither.
tree-sitter does the parsing. Each module becomes a function that returns its exports, and they run in the
order that a browser would run them. What that cannot express is refused, with its file and line.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_PARTS = Query(
    _JAVASCRIPT,
    """
    (comment) @comment
    [(string) (template_string) (regex)] @literal
    (import_statement) @import
    (export_statement) @export
    (call_expression function: (import)) @refused
    (await_expression) @await
    (meta_property "import") @refused
    """,
)
# A line break that could end a statement stays, and so does the space in `a - -b`.
_LAYOUT = re.compile(r"(?<=[{(\[,;:=?&|])\s+|\s+(?=[})\],;:=?&|])|(?<=[})\]>]) +| +(?=[{(\[])|(?<=\n)\s+")

Resolver = Callable[[str, Path], Path]
"""Gives the file that a specifier names in a module."""


class BundlingError(ValueError):
    """A module has a syntax error, or a form that cannot be joined."""


@dataclass
class _Module:
    path: Path
    code: str = ""
    imports: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    """Each specifier, with the exported name of each local one."""
    exports: dict[str, str] = field(default_factory=dict)
    """The local name of each exported one."""

    def refusal(self, node: Node) -> BundlingError:
        place = f"{self.path}, line {node.start_point.row + 1}"
        return BundlingError(f"{place}: cannot bundle `{_text(node)[:60]}`.")


def bundle(entries: list[Path], resolve: Resolver) -> list[str]:
    """A script for each entry, with what it imports and no earlier script has. They must run in order."""
    modules: dict[Path, _Module] = {}
    numbers: dict[Path, int] = {}  # of those that are written already
    written: list[str] = []
    links: list[tuple[Path, Path, dict[str, str]]] = []

    def write(path: Path) -> None:
        module = modules[path] = _read(path)
        own = [(resolve(specifier, path), names) for specifier, names in module.imports]
        for source, _ in own:
            if source not in modules:
                write(source)
        heading = ""
        for source, names in own:
            links.append((path, source, names))
            pattern = _object(names, swapped=True)
            if source in numbers:
                heading += f"const{pattern}=$$modules[{numbers[source]}];"
            elif names:  # in a cycle, the names get their values once their module has run
                heading += f"let {','.join(names)};"
                heading += f"$$late[{list(modules).index(source)}].push($$m=>({pattern}=$$m));"
        numbers[path] = number = list(modules).index(path)
        written.append(
            f"$$run({number},function(){{{heading}{module.code}\nreturn{_object(module.exports)}}});\n"
        )

    scripts = []
    for entry in entries:
        write(entry)
        scripts.append("".join(written))
        written.clear()
    for path, source, names in links:
        if missing := sorted(set(names.values()) - set(modules[source].exports)):
            raise BundlingError(f"{path} imports {', '.join(missing)}, which {source} does not export.")
    scripts[0] = (
        f"const $$modules=[],$$late=Array.from({{length:{len(modules)}}},()=>[]),"
        "$$run=(n,module)=>{$$modules[n]=module();for(const bind of $$late[n])bind($$modules[n])};\n"
    ) + scripts[0]
    return [f'"use strict";{script}' for script in scripts]


def _object(names: dict[str, str], swapped: bool = False) -> str:
    pairs = ((value, key) if swapped else (key, value) for key, value in names.items())
    return "{" + ",".join(key if key == value else f"{key}:{value}" for key, value in pairs) + "}"


def _read(path: Path) -> _Module:
    module, source = _Module(path), path.read_bytes().replace(b"\r\n", b"\n")
    root = Parser(_JAVASCRIPT).parse(source).root_node
    if root.has_error:
        raise module.refusal(next(node for node in root.children if node.has_error))
    found = QueryCursor(_PARTS).captures(root)
    parts = sorted((node.start_byte, kind, node.id, node) for kind in found for node in found[kind])
    pieces, code, done = [], b"", 0
    for start, kind, _, node in parts:
        if kind == "refused" or (kind == "await" and not _is_in_a_function(node)):
            raise module.refusal(node)
        if kind == "await" or start < done:  # a part may be inside one that was taken whole
            continue
        code += source[done:start]
        done = node.end_byte
        if kind == "literal":
            pieces += [_LAYOUT.sub("", code.decode()), _text(node)]
            code = b""
        elif kind == "comment":
            code += b" "
        elif declaration := node.child_by_field_name("declaration"):
            module.exports |= {name: name for name in _declared(module, node, declaration)}
            done = declaration.start_byte
        else:
            _take_list(module, node)
    module.code = "".join([*pieces, _LAYOUT.sub("", (code + source[done:]).decode())]).strip()
    return module


def _is_in_a_function(node: Node) -> bool:
    outer = node.parent
    return outer is not None and (bool(re.search("function|method", outer.type)) or _is_in_a_function(outer))


def _declared(module: _Module, statement: Node, declaration: Node) -> Iterator[str]:
    """An importer gets a copy of each value, so a variable that could change is refused."""
    is_constant = declaration.children[0].type == "const"
    for each in declaration.named_children if is_constant else [declaration]:
        if each.type == "comment":
            continue
        name = each.child_by_field_name("name")
        if not name or name.type not in ("identifier", "object_pattern") or statement.child_count > 2:
            raise module.refusal(statement)
        for part in name.named_children or [name]:
            if not part.type.endswith(("identifier", "identifier_pattern")):
                raise module.refusal(statement)
            yield _text(part)


def _take_list(module: _Module, statement: Node) -> None:
    """`import {…} from`, `import "…"`, `export {…}` and `export {…} from`."""
    source = statement.child_by_field_name("source")
    lists = [node for node in statement.named_children if node != source and node.type != "comment"]
    if lists and lists[0].type == "import_clause":
        lists[:1] = lists[0].named_children
    is_import = statement.type == "import_statement"
    if any(node.type not in ("named_imports", "export_clause") for node in lists) or not (lists or is_import):
        raise module.refusal(statement)
    specifiers = (each for node in lists for each in node.named_children if each.type != "comment")
    names = {_text(each.named_children[-1]): _text(each.named_children[0]) for each in specifiers}
    if source and not is_import:
        module.exports |= {name: f"$${name}" for name in names}
        names = {f"$${name}": exported for name, exported in names.items()}
    elif not is_import:
        module.exports |= names
    if source:
        module.imports.append((_text(source)[1:-1], names))


def _text(node: Node) -> str:
    return (node.text or b"").decode()
