"""The npm package's types for psjson's parameters."""

import textwrap
from typing import Any

Json = dict[str, Any]

PLAIN_TYPES = {"integer": "number", "array": "Json[]", "object": "JsonObject"}

MODULE = """// The parameters of an effect. Made by scripts/generate.

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = {{ [key: string]: Json }};

{groups}
/** The parameters in their groups, as psjson has them. */
export type ParameterGroups = {{
{members}}};

/** The parameters with no groups. */
export type ParameterValues = {union};
"""


def type_of(field: Json) -> str:
    if "enum" in field:
        return " | ".join(f"'{word}'" for word in field["enum"])
    if field["type"] == "array" and "minItems" in field and field["minItems"] == field.get("maxItems"):
        return f"[{', '.join(['number'] * field['minItems'])}]"
    names: list[str] = field["type"] if isinstance(field["type"], list) else [field["type"]]
    return " | ".join(PLAIN_TYPES.get(name, name) for name in names)


def member(name: str, field: Json) -> str:
    comment = "\n   * ".join(textwrap.wrap(field["description"], 110))
    return f"  /** {comment} */\n  {name}?: {type_of(field)};\n"


def declaration(group: str, schema: Json) -> str:
    members = "".join(member(name, field) for name, field in schema["definitions"][group]["properties"].items())
    return f"export type {group.capitalize()} = {{\n{members}}};\n"


def parameters(tables: Json, schema: Json) -> str:
    """`schema` is psjson's."""
    groups = [row["name"] for row in tables["parameters"]]
    return MODULE.format(
        groups="\n".join(declaration(group, schema) for group in groups),
        members="".join(f"  {group}?: {group.capitalize()};\n" for group in groups),
        union=" & ".join(group.capitalize() for group in groups),
    )
