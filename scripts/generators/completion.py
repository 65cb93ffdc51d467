"""The bash completion."""

from typing import Any

Json = dict[str, Any]

SCRIPT = """# shellcheck shell=bash
# Completion for pskit's tools. Made by scripts/generate.
_pskit() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words=
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${{COMP_WORDS[COMP_CWORD - 2]}}
    fi
    case "${{1##*/}} $before" in
{values}
    esac
    case "${{1##*/}} $word" in
{options}
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _pskit {tools}
"""


def script(tables: Json) -> str:
    rules = [rule["name"] for rule in tables["rules"]]
    known = {"engine": [engine["name"] for engine in tables["engines"]], "severity": ["note", "warning", "error"],
             "from": list(tables["formats"]), "to": tables["targets"],
             "explain": rules, "select": rules, "ignore": rules}
    patterns: dict[str, list[str]] = {}
    options = []
    for tool, own in tables["options"].items():
        rows = own + tables["common_options"]
        options.append(f'    "{tool} -"*) words="{" ".join("--" + row["name"] for row in rows)}" ;;')
        for row in rows:
            flags = [f"--{row['name']}"] + ([f"-{row['letter']}"] if row["letter"] else [])
            words = " ".join(row.get("choices") or known.get(row["name"], []))
            patterns.setdefault(words, []).extend(f'"{tool} {flag}"' for flag in flags)
    values = [f'    {" | ".join(cases)}) words="{words}" ;;' for words, cases in patterns.items() if words]
    values += [f'    "{tool} "*{tool}) words="{" ".join(names)}" ;;' for tool, names in tables["commands"].items()]
    return SCRIPT.format(values="\n".join(values), options="\n".join(options), tools=" ".join(tables["options"]))
