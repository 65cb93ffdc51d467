"""The recipes that can run without a service."""

import os
import re
import subprocess
import textwrap

from support import BUILD, SOURCE, UNIT, ToolTest, changed, unit_using


class Recipes(ToolTest):
    def shell(self, script, **variables):
        variables = os.environ | {"PATH": f"{BUILD}/tools:{os.environ['PATH']}", "HOME": str(self.folder)} | variables
        return subprocess.run(["bash", "-ec", script], cwd=self.folder, env=variables,
                              capture_output=True, text=True, check=False)

    def test_git_shows_overrides_and_effects_of_any_name(self):
        recipe = re.search(r"(?s)## Review a change in git.*?```sh\n(.*?)```",
                           (SOURCE / "docs/recipes.md").read_text())[1]
        effect = "units/mage/Glut 'ä' $1.XML"
        mage = unit_using('<particles value="true"><particle-file path="fire.xml">'
                          '<size value="1"/></particle-file></particles>')
        self.texture("units/mage/spark.bmp")
        self.write("units/mage/fire.xml", UNIT)
        self.write("units/mage/mage.xml", mage)
        self.write(effect, UNIT)
        commit = "git add .\ngit -c user.name=A -c user.email=a@example.org commit -m effects\n"
        self.assertEqual(self.shell(f"git init\n{recipe}{commit}").returncode, 0)
        self.write("units/mage/fire.xml", UNIT.replace("\t", "  "))
        run = self.shell("git effects")
        self.assertEqual((run.returncode, run.stdout, run.stderr), (0, "", ""))
        self.write("units/mage/mage.xml", changed(mage, '"1"', '"500"'))
        self.write(effect, changed(UNIT, '<emission-rate value="3"', '<emission-rate value="5"'))
        for command in ("cd units; git effects", f"{commit}git effects HEAD~"):
            run = self.shell(command)
            self.assertEqual(run.returncode, 1, run.stderr)
            self.assertRegex(run.stdout, r"changed units/mage/fire.xml#mage\n +size +1 units -> 500 units")
            self.assertRegex(run.stdout, re.escape(effect) + r"\n +rate +120 particles/s -> 200 particles/s")
        self.assertEqual(self.shell("git status --short").stdout, "")
        self.assertEqual(self.shell("git effects no-such-revision").returncode, 2)
        self.write(effect, "<broken")
        self.assertEqual(self.shell("git effects").returncode, 2)

    def test_the_action_annotates_and_fails(self):
        step = textwrap.dedent((SOURCE / "action.yml").read_text().split("run: |\n")[1])
        self.write("action/scripts/run", '#!/bin/sh\nexec "$@"\n').chmod(0o755)
        self.texture("my mod/spark.bmp")
        self.write("my mod/a.xml", changed(UNIT, "<size ", "<colour/><size "))
        inputs = {"GITHUB_ACTION_PATH": "action", "MOD": "my mod", "ENGINE": "megaglest",
                  "FORMAT": "github", "OUTPUT": ""}
        for strict, status in (("false", 0), ("No", 0), ("true", 1), ("True", 1), ("yes", 1)):
            run = self.shell(step, STRICT=strict, **inputs)
            self.assertEqual(run.returncode, status, run.stderr)
            self.assertIn("::warning file=my mod/a.xml", run.stdout)
        self.tool("pslint", "--write-baseline", "my mod/known.json")
        run = self.shell(step, STRICT="true", BASELINE="my mod/known.json", **inputs)
        self.assertEqual((run.returncode, run.stdout), (0, ""))
        run = self.shell(step, STRICT="ture", **inputs)
        self.assertEqual((run.returncode, run.stdout), (2, ""))
