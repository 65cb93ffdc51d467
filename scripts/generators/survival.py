"""The tables of what survives each conversion, read off the ledgers of files that use every field."""

import json
import subprocess
import tempfile
from pathlib import Path

SAMPLES = {
    "glest": ["trail.xml", "unit.xml", "projectile.xml", "splash.xml", "static.xml", "gae.xml"],
    "txt": ["keys.txt"],
    "gamecrom": ["system.json"],
    "psys": ["script.psys"],
    "cocos": ["gravity.plist", "radius.plist"],
    "pex": ["flying.pex", "circling.pex"],
    "pixi": ["lists.pixi.json", "steady.pixi.json", "burst.pixi.json", "path.pixi.json"],
}
MARKS = {"kept": "kept", "approximated": "≈", "dropped": "–"}


def fates(tools: Path, sample: Path, target: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as out:
        command = [str(tools / "psconv"), str(sample), "--to", target, "-o", out, "--no-copy-assets",
                   "--report", "-", "-q"]
        report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    # A zero is always kept, and so is what the source's engine ignores. Neither would say anything.
    entries = [entry for entry in report["conversions"][0]["ledger"]
               if "child" not in entry and "line" in entry and entry["value"] not in ("0", "false")
               and not (entry["fate"] == "kept" and "reason" in entry)]
    # A value that stands for several parameters gets the worst of their fates.
    return {entry["name"]: MARKS[entry["fate"]]
            for entry in sorted(entries, key=lambda entry: list(MARKS).index(entry["fate"]))}


def table(tools: Path, samples: list[Path], targets: list[str]) -> str:
    rows: dict[str, tuple[str, ...]] = {}
    for sample in samples:
        columns = [fates(tools, sample, target) for target in targets]
        for name in columns[0]:
            if all(name in column for column in columns):
                rows.setdefault(name, tuple(column[name] for column in columns))
    lines = ["| Values | " + " | ".join(f"`{t}`" for t in targets) + " |", "|---" * (1 + len(targets)) + "|"]
    for row in sorted(dict.fromkeys(rows.values()), key=lambda row: (-row.count("kept"), -row.count("≈"))):
        lines.append(f"| {', '.join(name for name in rows if rows[name] == row)} | {' | '.join(row)} |")
    return "\n".join(lines) + "\n"


def tables(tools: Path, folder: Path, targets: list[str]) -> str:
    return "".join(f"\n### From `{source}`\n\n" + table(tools, [folder / name for name in names], targets)
                   for source, names in SAMPLES.items()) + "\n"
