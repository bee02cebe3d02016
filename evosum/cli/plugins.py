"""`evosum plugins`: what is installed."""

import json
from collections.abc import Mapping
from typing import Any

from evosum.cli import Parser


def main(arguments: list[str]) -> int:
    from evosum.config.folders import CONF, config_files
    from evosum.hookspecs import KINDS
    from evosum.registry import default_registry

    parser = Parser(prog="evosum plugins", description="List the algorithms, datasets and plugins.")
    parser.add_argument("kind", nargs="?", choices=["algo", "dataset", *KINDS], metavar="KIND", help="only these")
    parser.add_argument("--format", type=str.lower, choices=["text", "json"], default="text")
    options = parser.parse_args(arguments)

    registry = default_registry()
    owners = {CONF: "evosum", **registry.config_folders}
    rows: list[dict[str, Any]] = [
        {"kind": file.parent.name, "name": file.stem, "package": package, "encodings": None, "parameters": {}}
        for file in config_files(registry)
        if (package := owners.get(file.parent.parent))
    ]
    rows.sort(key=lambda row: row["kind"])
    for entry in registry.entries():
        about = {"kind": entry.kind, "name": entry.name, "package": entry.package}
        rows.append(about | {"encodings": entry.encodings, "parameters": entry.defaults})
    rows = [row for row in rows if options.kind in (None, row["kind"])]
    print(json.dumps(rows, indent=2, default=repr) if options.format == "json" else _table(rows))
    return 0


def _table(rows: list[dict[str, Any]]) -> str:
    cells = [("KIND", "NAME", "PACKAGE", "ENCODINGS", "PARAMETERS")]
    for row in rows:
        encodings = ",".join(row["encodings"] or ["any"])
        parameters = " ".join(f"{key}={_as_override(value)}" for key, value in row["parameters"].items())
        cells.append((row["kind"], row["name"], row["package"], encodings, parameters))
    widths = [max(map(len, column)) + 2 for column in zip(*cells, strict=True)]
    return "\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _as_override(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{key}:{_as_override(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_as_override, value))}]"
    return json.dumps(value) if value is None or isinstance(value, bool) else str(value)
