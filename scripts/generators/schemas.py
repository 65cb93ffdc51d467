"""The JSON Schemas."""

from typing import Any

Json = dict[str, Any]

DRAFT = "http://json-schema.org/draft-07/schema#"
TEXT: Json = {"type": "string"}
NUMBER: Json = {"type": "number"}
COUNT: Json = {"type": "integer", "minimum": 0}
PLACE: Json = {key: {"type": "integer", "minimum": 1} for key in ("line", "column", "end_line", "end_column")}


def reference(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


def list_of(item: Json) -> Json:
    return {"type": "array", "items": item}


def record(properties: Json, required: list[str] | None = None, closed: bool = False) -> Json:
    schema: Json = {"type": "object", "properties": properties}
    if required:
        schema["required"] = required
    if closed:
        schema["additionalProperties"] = False
    return schema


def number(field: Json, kind: str = "number") -> Json:
    bounds = {"minimum": field["min"], "maximum": field["max"]}
    return {"type": kind} | {key: value for key, value in bounds.items() if value is not None}


def numbers(field: Json, count: int) -> Json:
    return list_of(number(field)) | {"minItems": count, "maxItems": count}


def curve(field: Json, tables: Json) -> Json:
    point = number(field) if field["type"] == "curve" else numbers(field, 4)
    step = {"type": "array", "items": [point, {"type": "number", "minimum": 0}], "minItems": 2, "maxItems": 2}
    return rows(tables["curve"], tables, {"start": point, "steps": list_of(step)}, closed=True)


def flipbooks(tables: Json) -> Json:
    frame = {"anyOf": [TEXT, rows(tables["frame"], tables, closed=True)]}
    flipbook = rows(tables["flipbook"], tables, {"frames": list_of(frame) | {"minItems": 1}}, closed=True)
    return list_of({"anyOf": [TEXT, flipbook]})


def value(field: Json, tables: Json, closed: bool) -> Json:
    kind = field["type"]
    if kind == "group":
        return rows(field["members"], tables, closed=closed)
    if kind in ("number", "integer"):
        return number(field, kind) | ({"type": [kind, "null"]} if field["unlimited"] else {})
    if kind in ("vector", "color"):
        return numbers(field, 3 if kind == "vector" else 4)
    if kind in ("curve", "color-curve"):
        return curve(field, tables)
    if kind == "lines":
        return list_of(list_of(numbers(field, 2)))
    if kind == "flipbooks":
        return flipbooks(tables)
    if kind == "choice":
        return {"enum": field["choices"]}
    return {"bool": {"type": "boolean"}, "text": TEXT, "path": {"type": ["string", "null"]}, "json": {}}[kind]


def rows(fields: list[Json], tables: Json, special: Json | None = None, closed: bool = False) -> Json:
    """An object with a key for each row. `special` has the schemas that a row's type does not give."""
    properties = {}
    for field in fields:
        words = field.get("help", "") + (f" ({field['unit']})" if "unit" in field else "")
        schema = (special or {}).get(field["name"]) or value(field, tables, closed)
        properties[field["name"]] = ({"description": words} if words else {}) | schema
    return record(properties, [field["name"] for field in fields if field["required"]], closed)


def gamecrom(tables: Json) -> Json:
    fields = tables["formats"]["gamecrom"]["fields"]
    data = rows(fields[-1]["members"], tables, {"color": TEXT})
    marked = record({"type": {"enum": fields[0]["choices"]}}, ["type"])
    # A system may lie at any depth of a scene.
    anything = {
        "if": marked,
        "then": reference("system"),
        "items": reference("anything"),
        "additionalProperties": reference("anything"),
    }
    bare = {"type": "object", "required": ["rate"], "not": {"required": ["type"]}}
    return {
        "type": ["object", "array"],
        "allOf": [
            reference("anything"),
            {"if": bare, "then": reference("particleData")},
            {"if": {"type": "object", "required": ["particleData"]}, "then": reference("system")},
        ],
        "definitions": {
            "anything": anything,
            "system": rows(fields, tables, {"particleData": reference("particleData")}),
            "particleData": data,
        },
    }


def pixi_value(field: Json, tables: Json) -> Json:
    if field["type"] == "group":
        item = pixi_object(field["members"], tables)
    elif field["type"] == "choice" and field["name"] != "spawnType":
        # A game may register its own types, and a blend mode is in any letter case.
        item = {"anyOf": [{"enum": field["choices"]}, TEXT]}
    elif field["type"] == "color":
        item = TEXT | {"pattern": "^(#|0x)?[0-9a-fA-F]{6}$"}
    elif field["type"] == "path":
        item = {"anyOf": [TEXT, pixi_object(field["members"], tables)]} if field["members"] else TEXT
    else:
        item = value(field, tables, False)
    if not field["repeats"]:
        return item
    if [member["name"] for member in field["members"]] == ["x", "y"]:
        return list_of({"anyOf": [item, list_of(item)]})
    return list_of(item) | ({"minItems": 1} if field["name"] in ("list", "ease", "anims") else {})


def pixi_object(fields: list[Json], tables: Json) -> Json:
    """A row with `when` holds only beside one of those types."""
    def plain(chosen: list[Json]) -> Json:
        return rows(chosen, tables, {field["name"]: pixi_value(field, tables) for field in chosen})

    variants = [{"if": record({"type": {"enum": field["when"].split()}}, ["type"]), "then": plain([field])}
                for field in fields if "when" in field]
    return plain([field for field in fields if "when" not in field]) | ({"allOf": variants} if variants else {})


def extras(fields: list[Json], prefix: str = "") -> list[Json]:
    """The rows that ride along under their format's name, with their dotted keys."""
    found = []
    for field in fields:
        for name in [f"{n}.{field['name']}" for n in range(1, 5)] if field["repeats"] else [field["name"]]:
            if "param" not in field and field["type"] != "group":
                found.append(field | {"name": prefix + name, "required": False})
            if field["type"] not in ("vector", "color"):
                found += extras(field["members"], f"{prefix}{name}.")
    return found


def as_it_was(field: Json, tables: Json, version: int) -> Json | bool:
    """What an older version asks of a parameter beyond the newest."""
    if (field["since"] or 1) > version:
        return False
    if field["type"] in ("curve", "color-curve"):
        return record({key["name"]: False for key in tables["curve"] if key["since"] > version})
    newer = [choice for choice, since in field["choices_since"].items() if since > version]
    return {"not": {"enum": newer}} if newer else True


def without_newer_keys(tables: Json, version: int) -> Json:
    """What an older version asks beyond the newest, of an effect and of each child's overrides."""
    groups = {}
    for group in tables["parameters"]:
        keys = {field["name"]: as_it_was(field, tables, version) for field in group["members"]}
        groups[group["name"]] = record({name: schema for name, schema in keys.items() if schema is not True})
    newer = {"format": [name for name, format in tables["formats"].items() if format["since"] > version],
             "engine": [engine["name"] for engine in tables["engines"] if engine["since"] > version]}
    groups["source"] = record({key: {"not": {"enum": names}} for key, names in newer.items() if names})
    return record(groups | {"children": list_of(record({"overrides": reference(f"version-{version}")}))})


def psjson(tables: Json) -> Json:
    formats = {name: format for name, format in tables["formats"].items() if name != "psjson"}
    definitions = rows(tables["parameters"], tables, closed=True)["properties"]
    for name, format in formats.items():
        own = format["fields"] if not format["keeps_any_key"] else [f for f in format["fields"] if not f["members"]]
        definitions[name] = rows(extras(own + format["extras"]), tables, closed=not format["keeps_any_key"])
    body = {name: reference(name) for name in [*definitions, "children"]}
    former = {format["former_name"]: reference(name) for name, format in formats.items() if format["former_name"]}
    body |= former
    child = rows(tables["child"], tables, {"overrides": record(body, closed=True)}, closed=True)
    definitions["children"] = list_of(child | {"anyOf": [{"required": ["path"]}, {"required": ["overrides"]}]})
    top = rows(tables["formats"]["psjson"]["fields"], tables, {"psjson": {"enum": [1, 2, 3]}}, closed=True)
    top["properties"]["source"]["properties"]["format"]["enum"] = [*formats, *former]
    top["properties"] |= body
    definitions |= {f"version-{older}": without_newer_keys(tables, older) for older in (1, 2)}
    top["allOf"] = [{"if": record({"psjson": {"const": older}}), "then": reference(f"version-{older}")}
                    for older in (1, 2)]
    return top | {"definitions": definitions}


def configuration(tables: Json) -> Json:
    levels = record({rule["name"]: reference("level") for rule in tables["rules"]}, closed=True)
    override = rows(tables["override"], tables, {"files": list_of(TEXT), "rules": reference("rules")}, closed=True)
    special = {"root": {"type": ["string", "boolean"]}, "exclude": list_of(TEXT), "rules": reference("rules"),
               "overrides": list_of(override)}
    definitions = {"level": {"enum": tables["levels"]}, "rules": levels}
    return rows(tables["config"], tables, special, closed=True) | {"definitions": definitions}


def lint_report(tables: Json) -> Json:
    fix = record({"safe": {"type": "boolean"}, **PLACE, "text": TEXT}, ["safe", *PLACE, "text"])
    finding = record(
        {"path": TEXT, **PLACE, "severity": {"enum": ["note", "warning", "error"]}, "rule": TEXT, "message": TEXT,
         "help": TEXT, "used_by": TEXT, "fix": fix},
        ["path", *PLACE, "severity", "rule", "message"])
    properties = {
        "version": {"const": 1},
        "findings": list_of(finding),
        **{key: COUNT for key in ("files", "errors", "warnings", "notes", "fixed")},
        "engines": list_of({"enum": [engine["name"] for engine in tables["engines"] if engine["name"] != "auto"]}),
        "statistics": {"type": "object", "additionalProperties": COUNT},
    }
    baseline = record({"hidden": COUNT, "mended": COUNT}, ["hidden", "mended"])
    # Stored reports of the same version may lack these.
    optional = {"complete": {"type": "boolean"}, "failures": list_of(TEXT), "baseline": baseline}
    return record(properties | optional, list(properties))


def conversion_report(tables: Json) -> Json:
    entry = record(
        {"name": TEXT, "value": TEXT, "child": TEXT, "line": PLACE["line"],
         "fate": {"enum": ["kept", "approximated", "dropped", "assumed"]}, "reason": TEXT},
        ["name", "value", "fate"])
    entry |= {"if": record({"fate": {"const": "kept"}}), "else": {"required": ["reason"]}}
    measures = {key: {"type": ["number", "null"]} for key in ("alive", "centre", "spread", "size", "color", "seconds")}
    conversion = record(
        {"input": TEXT, "system": TEXT, "from": {"enum": list(tables["formats"])}, "to": {"enum": tables["targets"]},
         "status": {"enum": ["converted", "errors", "strict", "not-written"]},
         "outputs": list_of(TEXT), "ledger": list_of(entry),
         "comparison": record(measures | {"screen_only": {"type": "boolean"}}, list(measures))},
        ["input", "to", "status", "outputs", "ledger"])
    return record({"version": {"const": 1}, "conversions": list_of(conversion)}, ["version", "conversions"])


def diff_report() -> Json:
    cost = record({side: {"type": ["number", "null"]} for side in ("old", "new")}, ["old", "new"])
    change = record({"child": TEXT, "parameter": TEXT, "old": {}, "new": {}, "unit": TEXT}, ["parameter", "old", "new"])
    always = {
        "path": TEXT, "status": {"enum": ["changed", "added", "removed", "unreadable"]}, "used_by": list_of(TEXT),
        "changes": list_of(change), "particles": cost, "overdraw": cost, "estimated": {"type": "boolean"},
    }
    effect = record(always | {"old_path": TEXT, "same_as": TEXT, "events": list_of(TEXT)}, list(always))
    properties = {"version": {"const": 1}, "complete": {"type": "boolean"}, "effects": list_of(effect)}
    units = record({"compared": {"type": "integer"}, "changed": list_of(TEXT)}, ["compared", "changed"])
    return record(properties | {"units": units}, list(properties))


def manifest(tables: Json) -> Json:
    events = ["skill", "projectile", "splash", "damage", "boost-source", "boost-target", "repair", "status", "model"]
    effect = record(
        {"file": TEXT, "event": {"enum": events}, "skill": TEXT, "skill_type": TEXT,
         **{key: {"type": "integer", "minimum": 1} for key in ("object", "model")},
         **{key: NUMBER for key in ("start_time", "end_time", "cycle_seconds", "min_health", "max_health")},
         "health_unit": {"enum": ["points", "percent"]}, "height": NUMBER, "mesh": TEXT, "radius": NUMBER,
         "ignored": TEXT},
        ["file", "event"])
    effect["dependencies"] = {"min_health": ["max_health", "health_unit"], "max_health": ["min_health"]}
    owner = record(
        {"name": TEXT, "type": {"enum": ["unit", "resource", "tileset"]}, "faction": TEXT, "mod": TEXT,
         **{key: NUMBER for key in ("max_health", "effect_height", "target_height", "fire_height")},
         "effects": list_of(effect)},
        ["name", "type", "effects"])
    properties = {"pskit-manifest": {"const": 1}, "checksum": TEXT, "format": {"enum": tables["targets"]},
                  "owners": list_of(owner)}
    return record(properties, ["pskit-manifest", "format", "owners"])


def all_schemas(tables: Json) -> dict[str, Json]:
    schemas = {
        "gamecrom": ("A GameCrom particle system, or a scene with some", gamecrom(tables)),
        "pixi": ("A PixiJS particle emitter", pixi_object(tables["formats"]["pixi"]["fields"], tables)),
        "psjson": ("A particle effect in psjson", psjson(tables)),
        "pslint-config": (".pslint.json", configuration(tables)),
        "pslint-report": ("What pslint --format json prints", lint_report(tables)),
        "psdump-diff": ("What psdump --diff --format json prints", diff_report()),
        "psconv-report": ("What psconv --report writes", conversion_report(tables)),
        "effects.manifest": ("The effects.manifest.json that psconv writes for a mod", manifest(tables)),
    }
    return {name: {"$schema": DRAFT, "title": title} | schema for name, (title, schema) in schemas.items()}
