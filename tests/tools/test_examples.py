"""The commands in the README, the guides and the manual work, and print what is shown."""

import os
import re
import shutil
import subprocess

from man_pages import examples_in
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

    def assert_works(self, block):
        if block.startswith("$ "):
            self.assert_prints(block)
        else:
            run = self.shell(block)
            self.assertEqual(run.returncode, 0, block + run.stdout)

    def follow(self, page):
        for name in "examples", "docs":
            shutil.copytree(SOURCE / name, self.folder / name)
        blocks = re.findall(r"(?s)```(?:sh|console)\n(.*?)```", (SOURCE / page).read_text(encoding="utf-8"))
        blocks = [text for text in blocks if not text.startswith(RUN_ELSEWHERE)]
        self.assertTrue(blocks)
        for text in blocks:
            self.assert_works(text)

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

    def test_the_examples_in_each_tools_page(self):
        for page in SOURCE.glob("man/*.1"):
            with self.subTest(page=page.name):
                shutil.rmtree(self.folder)
                shutil.copytree(SOURCE / "docs/sample_mod", self.folder / "my_mod")
                blocks = examples_in(page)
                self.assertTrue(blocks)
                for block in blocks:
                    self.assert_works(block)

    def test_upgrading_a_file_of_pixis_editor(self):
        shutil.copytree(SOURCE / "examples/pixi", self.folder, dirs_exist_ok=True)
        self.assert_works(*examples_in(SOURCE / "man/pskit-pixi.5", "UPGRADING"))
        self.assertEqual(self.findings("--engine", "pixi5", "out"), [])

    def test_the_recipe_for_a_baseline(self):
        shutil.copytree(SOURCE / "docs/broken", self.folder, dirs_exist_ok=True)
        recipe = (SOURCE / "docs/recipes.md").read_text().split("## A mod that already has findings")[1]
        command, configuration = re.findall(r"(?s)```\w+\n(.*?)```", recipe)[:2]
        self.tool("pslint", status=1)
        self.assert_works(command)
        self.write(".pslint.json", configuration)
        self.tool("pslint")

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
