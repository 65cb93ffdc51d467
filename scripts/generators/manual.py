"""The reference sections of the man pages."""

import textwrap
from typing import Any

Json = dict[str, Any]

TYPES = {"number": "a number", "integer": "a whole number", "bool": "true or false", "text": "text", "path": "a path",
         "vector": "a vector", "color": "a colour", "curve": "a graph", "color-curve": "a graph of colours",
         "lines": "a list of lists of [x, y]", "flipbooks": "a list of paths and flipbooks"}


def escaped(line: str) -> str:
    line = line.replace("\\", "\\e").replace("-", "\\-").replace("²", "\\[S2]")
    return "\\&" + line if line.startswith((".", "'")) else line


def paragraph(text: str) -> str:
    return "".join(escaped(line) + "\n" for line in textwrap.wrap(text, 66, break_on_hyphens=False))


def item(heading: str, text: str) -> str:
    return f".TP\n{heading}\n{paragraph(text)}"


def bold(text: str) -> str:
    return f"\\fB{escaped(text)}\\fR"


def facts(field: Json) -> str:
    words = [", ".join(field["choices"]) if "choices" in field else TYPES.get(field["type"], ""), field.get("unit", "")]
    if field["min"] is not None:
        words.append(f"{field['min']} or more" if field["max"] is None else f"from {field['min']} to {field['max']}")
    words.append("required" if field["required"] else "")
    if "fallback" in field:
        words.append(f"{'assumed' if field['assumed'] else 'by default'} {field['fallback']}")
    words.append("read if " + field["when"].replace(" ", " or ") if "when" in field else "")
    words += [f"{kind} effects" for kind in field["kinds"]]
    words.append(", ".join(field["engines"]) + " only" if field["engines"] else "")
    newer = [choice for choice, since in field["choices_since"].items() if since > 1]
    words.append(f"{', '.join(newer)} new in version {field['choices_since'][newer[0]]}" if newer else "")
    words.append("in the documentation, but read by no engine" if field["document_only"] else "")
    words.append("true if left out" if field["since"] and field["type"] == "bool" and field["plain"] else "")
    words.append(f"new in version {field['since']}" if field["since"] else "")
    return "; ".join(filter(None, words))


def fields(rows: list[Json]) -> str:
    text = ""
    for field in rows:
        name = field["name"] + ("=" if field["attribute"] else f" {field['key']}=" if "key" in field else "")
        text += item(bold(name), f"{field.get('help', '')} " + (f"({facts(field)})" if facts(field) else ""))
        if field["members"] and field["type"] not in ("vector", "color"):
            text += f".RS\n{fields(field['members'])}.RE\n"
    return text


def without_repeats(rows: list[Json], seen: dict[str, str]) -> list[Json]:
    """A group with the keys of an earlier one refers to that."""
    shortened = []
    for field in rows:
        keys = " ".join(member["name"] + member["help"] for member in field["members"])
        if field["name"] != "config" and len(field["members"]) > 2 and keys in seen:
            shortened.append(field | {"help": f"{field['help']} Its keys are those of {seen[keys]}.", "members": []})
        else:
            seen.setdefault(keys, field["name"])
            shortened.append(field | {"members": without_repeats(field["members"], seen)})
    return shortened


def options(rows: list[Json]) -> str:
    text = ""
    for option in rows:
        short = bold(f"-{option['letter']}") + ", " if option["letter"] else ""
        argument = f" \\fI{option['argument']}\\fR" if "argument" in option else ""
        text += item(short + bold(f"--{option['name']}") + argument, option["help"])
    return text


def rule(row: Json) -> str:
    example = "".join(escaped(line) + "\n" for line in row["example"].split("\n"))
    text = item(f"{bold(row['name'])} ({row['severity']})", f"{row['summary']} {row['explanation']}")
    return f"{text}.IP\n.EX\n{example}.EE\n"


def parts(tables: Json) -> dict[str, str]:
    made = {name: fields(tables[name])
            for name in ("parameters", "child", "curve", "flipbook", "frame", "particle", "config")}
    made["rules"] = "".join(map(rule, tables["rules"]))
    made["limits"] = "".join(item(bold(f"{value:,}"), f"{name}.") for name, value in tables["limits"].items())
    made["methods"] = "".join(item(bold(row["name"] + row["unit"]), row["help"]) for row in tables["methods"])
    for tool, rows in tables["options"].items():
        made[f"{tool}-options"] = options(rows + tables["common_options"])
    for name, format in tables["formats"].items():
        made[f"{name}-fields"] = fields(format["fields"])
        made[f"{name}-extras"] = fields(format["extras"])
        made[f"{name}-assumptions"] = "".join(item(bold(k), v) for k, v in format["assumptions"].items())
    made["pixi-fields"] = fields(without_repeats(tables["formats"]["pixi"]["fields"], {}))
    return made
