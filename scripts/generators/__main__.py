"""usage: generators TOOLS [--check]

Writes the generated files from what the built tools in TOOLS say, or lists those that are stale.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import completion
import manual
import schemas
import survival
import typescript
import xsd

ROOT = Path(__file__).resolve().parents[2]
# A generated part of a written file lies between two comments, in roff or in Markdown.
REGION = re.compile(r'^((?:\.\\"|<!--) BEGIN (\S+).*?\n).*?^((?:\.\\"|<!--) END)', re.M | re.S)


def with_regions(path: Path, parts: dict[str, str]) -> str:
    return REGION.sub(lambda match: match[1] + parts[match[2]] + match[3], path.read_text(encoding="utf-8"))


def generated_files(tools: Path) -> dict[Path, str]:
    tables = json.loads(subprocess.run([tools / "tables"], check=True, capture_output=True).stdout)
    parts = manual.parts(tables) | {"survival": survival.tables(tools, ROOT / "tests/cases/full", tables["targets"])}
    files = {path: with_regions(path, parts) for path in [*ROOT.glob("man/*.[157]"), ROOT / "docs/conversions.md"]}
    all_schemas = schemas.all_schemas(tables)
    for name, schema in all_schemas.items():
        files[ROOT / f"schemas/{name}.schema.json"] = json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
    files[ROOT / "schemas/glest.xsd"] = xsd.schema(tables["formats"]["glest"]["fields"])
    files[ROOT / "completion/pskit.bash"] = completion.script(tables)
    files[ROOT / "web/src/api/parameters.ts"] = typescript.parameters(tables, all_schemas["psjson"])
    return files


def main() -> int:
    files = generated_files(Path(sys.argv[1]))
    stale = [path for path, text in files.items() if not path.exists() or path.read_text(encoding="utf-8") != text]
    for path in stale:
        if "--check" in sys.argv:
            print(f"{path.relative_to(ROOT)} is stale; run scripts/generate")
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(files[path], encoding="utf-8")
    return 1 if stale and "--check" in sys.argv else 0


sys.exit(main())
