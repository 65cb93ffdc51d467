"""The commands in the README and the guides work, and print what is shown."""

import os
import re
import shutil
import subprocess

from support import BUILD, SOURCE, ToolTest

# .ci/run and scripts/check-packages run these, and test_recipes runs git's.
RUN_ELSEWHERE = ("./scripts/", "meson ", "git config ")


class Examples(ToolTest):
    def shell(self, command):
        variables = os.environ | {"PATH": f"{BUILD}/tools:{os.environ['PATH']}"}
        return subprocess.run(["sh", "-ec", command], cwd=self.folder, env=variables, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True, check=False)

    def assert_prints(self, session):
        """A line of three dots stands for any lines."""
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session):
            pattern = re.escape(shown).replace(re.escape("...\n"), "(?s:.*)")
            self.assertRegex(self.shell(command).stdout, f"^{pattern}$")

    def follow(self, page):
        for name in "examples", "docs":
            shutil.copytree(SOURCE / name, self.folder / name)
        blocks = re.findall(r"(?s)```(sh|console)\n(.*?)```", (SOURCE / page).read_text(encoding="utf-8"))
        blocks = [(kind, text) for kind, text in blocks if not text.startswith(RUN_ELSEWHERE)]
        self.assertTrue(blocks)
        for kind, text in blocks:
            if kind == "console":
                self.assert_prints(text)
            else:
                run = self.shell(text)
                self.assertEqual(run.returncode, 0, text + run.stdout)

    def test_the_readme(self):
        self.follow("README.md")

    def test_the_guide_for_glest(self):
        self.follow("docs/glest.md")
        self.assertEqual(self.findings("my_mod"), [])

    def test_the_guide_for_godot(self):
        self.follow("docs/godot.md")
        scene = re.search(r'res://([^"]*)', (SOURCE / "docs/godot.md").read_text())[1]
        self.assertIn(scene, self.files("my_game"))

    def test_the_guide_for_a_web_game(self):
        self.follow("docs/web-game.md")
        effect = re.search(r"load\('([^']*)", (SOURCE / "docs/web-game.md").read_text())[1]
        self.assertIn(effect, self.files("public"))

    def test_every_link_leads_to_a_file_and_a_heading(self):
        for page in [*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md"), *SOURCE.glob("examples/*/*.md"),
                     SOURCE / "web/README.md"]:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page}: {path}")
                if anchor:
                    headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                    anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
                    self.assertIn(anchor, anchors, page)
