"""Running the built tools in a scratch folder."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PSKIT_BUILD", SOURCE / "build-test"))
SANITIZED = os.environ.get("PSKIT_SANITIZER", "none") != "none"
WINE = "PSKIT_WINE" in os.environ
SWEEPS = "PSKIT_SWEEPS" in os.environ
CASES = SOURCE / "tests/cases/megaglest"
FULL = SOURCE / "tests/cases/full"
EXAMPLES = SOURCE / "examples"
FORMATS = {"glest": ".xml", "txt": ".txt", "gamecrom": ".json", "psys": ".psys", "cocos": ".plist", "pex": ".pex",
           "pixi": ".pixi.json", "psjson": ".ps.json"}
UNIT, PROJECTILE, SPLASH = ((CASES / f"{kind}.xml").read_text() for kind in ("unit", "projectile", "splash"))
SCRIPT = 'class ParticleController:\n    Texture = "spark.png"\n'


def tables():
    return json.loads(subprocess.run([BUILD / "tools/tables"], check=True, capture_output=True).stdout)


def some_of(cases):
    """Every sixth case of a long sweep, or all of them if PSKIT_SWEEPS is set."""
    return list(cases)[::1 if SWEEPS else 6]


def as_seen(path):
    """An absolute path as the tools write it. Wine shows the root as drive Z."""
    return f"Z:{path}" if WINE else str(path)


def changed(text, old, new):
    assert old in text, old
    return text.replace(old, new, 1)


def with_elements(text, elements):
    end = text.rindex("</")
    return f"{text[:end]}\t{elements}\n{text[end:]}"


def with_children(text, *references):
    return with_elements(text, f'<child-particles value="true">{"".join(references)}</child-particles>')


def particles(*paths):
    return '<particles value="true">' + "".join(f'<particle-file path="{path}"/>' for path in paths) + "</particles>"


def unit_using(*blocks, skill="stop", beside=""):
    return f'<unit>{beside}<skills>\n<skill><type value="{skill}"/>\n' + "\n".join(blocks) + "\n</skill></skills></unit>\n"


class ToolTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.folder)
        # The search for a mod stops here.
        (self.folder / ".git").mkdir()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def texture(self, name):
        return self.write(name, (CASES / f"spark{Path(name).suffix}").read_bytes())

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def files(self, folder="."):
        top = self.folder / folder
        return sorted(str(path.relative_to(top)) for path in top.rglob("*") if path.is_file())

    def tool(self, name, *arguments, status=0, stdin=b"", cwd=".", **options):
        """Runs a tool, and expects `status` unless that is None. A crash or a hang always fails."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        run = subprocess.run([BUILD / "tools" / name, *map(str, arguments)], cwd=self.folder / cwd, timeout=300,
                             input=stdin if isinstance(stdin, bytes) else stdin.encode(), check=False, **options)
        run.out, run.err = (run.stdout or b"").decode(errors="surrogateescape"), (run.stderr or b"").decode()
        self.assertIn(run.returncode, (0, 1, 2) if status is None else (status,), run.err[-3000:] + run.out[:3000])
        return run

    def lint(self, *arguments, **options):
        return json.loads(self.tool("pslint", "--format=json", *arguments, **{"status": None} | options).out)

    def findings(self, *arguments, **options):
        """Each as "file severity rule"."""
        return [f"{Path(f['path']).name} {f['severity']} {f['rule']}" for f in self.lint(*arguments, **options)["findings"]]

    def convert(self, text, target, *arguments):
        return self.tool("psconv", "-", "--to", target, *arguments, stdin=text).out

    def dump(self, text, *arguments):
        """The parameters of psjson, without their groups."""
        whole = json.loads(self.tool("psdump", "-fjson", "-", *arguments, stdin=text).out)
        groups = [group for name, group in whole.items() if isinstance(group, dict) and name not in ("info", "source")]
        return {key: value for group in groups for key, value in group.items()} | whole
