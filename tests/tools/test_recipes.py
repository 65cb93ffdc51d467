"""The recipes that can run without a service."""

import os
import re
import subprocess
import textwrap

from support import BUILD, SOURCE, UNIT, ToolTest, changed


class Recipes(ToolTest):
    def shell(self, script, **variables):
        variables = os.environ | {"PATH": f"{BUILD}/tools:{os.environ['PATH']}", "HOME": str(self.folder)} | variables
        return subprocess.run(["bash", "-ec", script], cwd=self.folder, env=variables, capture_output=True, text=True, check=False)

    def test_git_shows_parameters(self):
        recipe = re.search(r"(?s)```sh\n(.*?)```", (SOURCE / "docs/recipes.md").read_text())[1]
        self.write("particle.xml", UNIT)
        self.assertEqual(self.shell(f"git init\n{recipe}git add .").returncode, 0)
        self.write("particle.xml", re.sub(r'(<emission-rate value=")\d+', r"\g<1>5", UNIT).replace("\t", "  "))
        self.assertRegex(self.shell("git diff").stdout, r"(?m)^\+.* rate +200 particles/s")
        self.write("particle.xml", "<broken")
        self.assertIn("+<broken", self.shell("git diff").stdout)

    def test_the_action_annotates_and_fails(self):
        step = textwrap.dedent((SOURCE / "action.yml").read_text().split("run: |\n")[1])
        self.write("action/scripts/run", '#!/bin/sh\nexec "$@"\n').chmod(0o755)
        self.texture("my mod/spark.bmp")
        self.write("my mod/a.xml", changed(UNIT, "<size ", "<colour/><size "))
        inputs = {"GITHUB_ACTION_PATH": "action", "MOD": "my mod", "ENGINE": "megaglest", "FORMAT": "github", "OUTPUT": ""}
        for strict, status in (("false", 0), ("No", 0), ("true", 1), ("True", 1), ("yes", 1)):
            run = self.shell(step, STRICT=strict, **inputs)
            self.assertEqual(run.returncode, status, run.stderr)
            self.assertIn("::warning file=my mod/a.xml", run.stdout)
        run = self.shell(step, STRICT="ture", **inputs)
        self.assertEqual((run.returncode, run.stdout), (2, ""))
