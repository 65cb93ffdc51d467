"""After psedit, each unit of a real mod plays what it played before. test_corpus.py says where the mods are."""

import os
from pathlib import Path

from real_mods import ModTest

CORPUS = Path(os.environ["PSKIT_MATERIAL"]) / "corpus"


def contents(mod):
    return {path: path.read_bytes() for path in mod.rglob("*") if path.is_file()}


class CorpusEdits(ModTest):
    def check(self, edit, is_final=True):
        for name in ("megaglest", "elves-testing", "sci_fi_pack"):
            with self.subTest(name):
                mod = self.copy_mod(CORPUS / name, name)
                played, before = self.plays(mod), contents(mod)
                edit(mod)
                after = contents(mod)
                self.assertTrue(after != before, "nothing was changed")
                self.assert_plays(mod, played)
                self.assertNotIn("[missing-file]", self.tool("pslint", mod).out)
                if is_final:
                    edit(mod)
                    self.assertTrue(contents(mod) == after, "a second run changed more")

    def test_move(self):
        self.check(self.move_some, is_final=False)

    def test_merge(self):
        self.check(lambda mod: self.tool("psedit", "merge", mod))

    def test_format(self):
        self.check(lambda mod: self.tool("psedit", "format", mod))

    def test_another_image_under_the_same_name_is_noticed(self):
        mod = self.copy_mod(CORPUS / "sci_fi_pack")
        played = self.plays(mod)
        for image in mod.rglob("*.bmp"):
            image.write_bytes(image.read_bytes()[:-12] + b"\x55" * 12)
        self.assertTrue(self.plays(mod) != played)
