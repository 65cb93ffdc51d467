"""The table of what survives each conversion, read off the ledgers of files that use every field."""

import json
import subprocess
import tempfile
from pathlib import Path

SAMPLES = {
    "glest": ["trail.xml", "unit.xml", "projectile.xml", "splash.xml", "static.xml", "gae.xml"],
    "txt": ["keys.txt"],
    "gamecrom": ["system.json"],
    "psys": ["script.psys"],
}
MARKS = {"kept": "kept", "approximated": "≈", "dropped": "–"}


def fates(tools: Path, sample: Path, target: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as out:
        command = [str(tools / "psconv"), str(sample), "--to", target, "-o", out, "--no-copy-assets",
                   "--report", "-", "-q"]
        report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    entries = report["conversions"][0]["ledger"]
    # A zero is always kept, and so would say nothing.
    own = [entry for entry in entries if "child" not in entry and "line" in entry and entry["value"] not in ("0", "false")]
    return {entry["name"]: MARKS[entry["fate"]] for entry in own}


def table(tools: Path, folder: Path, targets: list[str]) -> str:
    lines = ["| From | Values | " + " | ".join(f"`{t}`" for t in targets) + " |", "|---" * (2 + len(targets)) + "|"]
    for source, samples in SAMPLES.items():
        by_name: dict[str, dict[str, str]] = {}
        for sample in samples:
            for target in targets:
                for name, mark in fates(tools, folder / sample, target).items():
                    by_name.setdefault(name, {}).setdefault(target, mark)
        groups: dict[tuple[str, ...], list[str]] = {}
        for name, marks in by_name.items():
            groups.setdefault(tuple(marks[target] for target in targets), []).append(name)
        for row, names in sorted(groups.items(), key=lambda group: (-group[0].count("kept"), -group[0].count("≈"))):
            lines.append(f"| `{source}` | {', '.join(names)} | {' | '.join(row)} |")
    return "\n".join(lines) + "\n"
