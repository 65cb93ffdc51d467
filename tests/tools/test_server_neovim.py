"""The language server with a real client: Neovim, headless, set up with the recipe's own lines."""

import json
import os
import re
import shutil
import subprocess
import unittest

from support import BUILD, SOURCE, UNIT, ToolTest, changed, with_children


@unittest.skipUnless(shutil.which("nvim"), "Neovim is not installed")
class Neovim(ToolTest):
    def test_findings_a_fix_hover_completion_and_definition(self):
        recipe = re.search(r"(?s)```lua\n(.*?)```", (SOURCE / "docs/recipes.md").read_text())[1]
        right = with_children(UNIT, '<!-- é😀 --> <particle-file path="child.xml"/>')
        self.texture("my mod/spark.bmp")
        self.write("my mod/child.xml", UNIT)
        self.write("my mod/fire.xml", changed(right, '"quad"', '"Quad"'))
        self.write("init.lua", recipe)
        variables = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        variables |= {"PATH": f"{BUILD}/tools:{os.environ['PATH']}", "HOME": str(self.folder),
                      "SESSION": str(SOURCE / "tests/tools/neovim_session.lua")}
        run = subprocess.run(["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "my mod/fire.xml",
                              "-c", "lua dofile(vim.env.SESSION)"],
                             cwd=self.folder, env=variables, stdin=subprocess.DEVNULL, capture_output=True,
                             text=True, timeout=300, check=False)
        self.assertEqual(run.returncode, 0, run.stderr)
        seen = json.loads(self.read("seen.json"))
        self.assertEqual(seen["marked"], ["Quad"])
        self.assertEqual(seen["fixed"], right)
        energy = int(re.search(r'<energy-max value="(\d+)', UNIT)[1])
        self.assertIn(f"Value: {energy / 40:g} s", seen["hover"])
        self.assertEqual(seen["choices"], ["quad", "line"])
        self.assertEqual(seen["opened"], str(self.folder / "my mod/child.xml"))
