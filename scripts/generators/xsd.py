"""The XSD for Glest XML. It takes the fields of both engines, and so requires what both do."""

import xml.etree.ElementTree as tree
from typing import Any

Json = dict[str, Any]

ROOTS = {"unit": "unit", "object": "unit", "projectile": "projectile", "splash": "splash"}
ABOUT = """Glest particle effects, for MegaGlest and GAE. An XSD cannot say what depends on another value,
on the engine or on an override, so pslint is stricter. It also refuses the unknown and repeated
elements that the engines ignore."""


def add(parent: tree.Element, tag: str, **attributes: str) -> tree.Element:
    return tree.SubElement(parent, f"xs:{tag}", attributes)


def document(parent: tree.Element, text: str | None) -> None:
    if text:
        add(add(parent, "annotation"), "documentation").text = text


def facets(field: Json) -> tuple[str, list[tuple[str, str]]]:
    kind = field["type"]
    if kind in ("number", "integer"):
        bounds = [("minInclusive", field["min"]), ("maxInclusive", field["max"])]
        return "xs:float" if kind == "number" else "xs:integer", [(k, str(v)) for k, v in bounds if v is not None]
    choices = ["true", "false"] if kind == "bool" else field.get("choices", [])
    if field["name"] == "dest":
        choices = [choice for choice in choices if choice != "src_alpha_saturate"]
    patterns = [("pattern", "[0-9a-fA-F]{8}")] if kind == "color" else []
    return "xs:string", [("enumeration", choice) for choice in choices] + patterns


def add_attribute(parent: tree.Element, name: str, field: Json, required: bool) -> None:
    base, restrictions = facets(field)
    attribute = add(parent, "attribute", name=name, **({"use": "required"} if required else {}))
    if not restrictions:
        attribute.set("type", base)
        return
    restriction = add(add(attribute, "simpleType"), "restriction", base=base)
    for facet, value in restrictions:
        add(restriction, facet, value=value)


def add_children(parent: tree.Element) -> None:
    reference = add(add(parent, "sequence"), "element", name="particle-file", minOccurs="0", maxOccurs="unbounded")
    extension = add(add(add(reference, "complexType"), "complexContent"), "extension", base="any-effect")
    add(extension, "attribute", name="path", type="xs:string", use="required")


def add_type(schema: tree.Element, name: str, field: Json) -> None:
    """A named type for one element, and for each element inside it."""
    complex_type = add(schema, "complexType", name=name)
    elements = [member for member in field["members"] if not member["attribute"]]
    document(complex_type, field.get("help"))
    if field["name"] == "child-particles":
        add_children(complex_type)
    elif elements:
        group = add(complex_type, "sequence" if elements[0]["repeats"] else "all")
        for member in elements:
            element = add(group, "element", name=member["name"], type=f"{name}.{member['name']}")
            element.attrib |= {} if member["required"] and "when" not in member else {"minOccurs": "0"}
            element.attrib |= {"maxOccurs": "4"} if member["repeats"] else {}
            add_type(schema, f"{name}.{member['name']}", member)
    if field["type"] not in ("group", "vector", "color"):
        add_attribute(complex_type, field.get("key", "value"), field, True)
    for member in field["members"]:
        if member["attribute"]:
            required = member["required"] and "when" not in member and field["type"] != "color"
            add_attribute(complex_type, member["name"], member, required)


def is_required(rows: list[Json], kind: str) -> bool:
    # GAE has <textures> in place of the one, and a sphere does without the other.
    if rows[0]["name"] in ("texture", "direction"):
        return False
    applying = [row for row in rows if not row["kinds"] or kind in row["kinds"]]
    return bool(applying) and all(row["required"] for row in applying) and kind != "any"


def schema(fields: list[Json]) -> str:
    root = tree.Element("xs:schema", {"xmlns:xs": "http://www.w3.org/2001/XMLSchema"})
    by_name: dict[str, list[Json]] = {}
    document(root, ABOUT)
    for field in fields:
        by_name.setdefault(field["name"], []).append(field)
    for prefix, kind in ROOTS.items():
        add(root, "element", name=f"{prefix}-particle-system", type=f"{kind}-effect")
    add(root, "element", name="particle-system", type="any-effect")
    for kind in ("unit", "projectile", "splash", "any"):
        group = add(add(root, "complexType", name=f"{kind}-effect"), "all")
        for name, rows in by_name.items():
            add(group, "element", name=name, type=name, **({} if is_required(rows, kind) else {"minOccurs": "0"}))
    for name, rows in by_name.items():
        add_type(root, name, rows[-1])
    tree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tree.tostring(root, encoding="unicode") + "\n"
