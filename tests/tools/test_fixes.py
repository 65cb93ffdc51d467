"""--fix and --diff."""

import subprocess

from support import SCRIPT, UNIT, ToolTest, changed, with_elements

SAFE = [
    ('"0.8"', '"0,8"'), ('"0.8"', '"0.8f"'), ('"0.8"', '"0.8 "'), ('"0.8"', "0.8"), ('"40"', '"40.0"'), ('"40"', '"4e1"'),
    ('"true"/>', '"True"/>'), ("quad", "Quad"), ("fx/spark", "fx\\spark"), ("fx/spark", "FX\\Spark"), ("--> <size ", "--><size "),
]
UNSAFE = [("<color ", "<colour "), ('red="1"', 'red="255"'), ('"1000"', '"1,000"'), ("--> <mode", "--><mode"), ('"40"', '"40.4"')]
CLEAN = with_elements(UNIT, '<!-- é --> <mode value="black"/>')
for old, new in (("spark", "fx/spark"), ("<size ", "<!-- a --> <size "), ('red="0.9"', 'red="1"'), ('value="2"', 'value="1000"')):
    CLEAN = changed(CLEAN, old, new)


class Fixes(ToolTest):
    def setUp(self):
        super().setUp()
        self.texture("fx/spark.bmp")

    def fixed(self, name, text, *flags):
        self.write(name, text)
        self.tool("pslint", "--fix", *flags, name, status=None)
        once = self.read(name)
        self.assertIn("Mended 0 ", self.tool("pslint", "--fix", *flags, name, status=None).err)
        return once

    def test_safe_fixes(self):
        for right, wrong in SAFE:
            self.assertEqual(self.fixed("a.xml", changed(CLEAN, right, wrong)), CLEAN, wrong)

    def test_unsafe_fixes_need_asking_for(self):
        for right, wrong in UNSAFE:
            text = changed(CLEAN, right, wrong)
            self.assertEqual(self.fixed("a.xml", text), text)
            self.assertEqual(self.fixed("a.xml", text, "--unsafe-fixes"), CLEAN)

    def test_other_formats(self):
        self.assertEqual(self.fixed("a.txt", "imageFileName = FX\\spark.bmp\nscale = 1 /// big\nangle = 2"),
                         "imageFileName = fx/spark.bmp;\nscale = 1; /// big\nangle = 2;")
        self.assertEqual(self.fixed("a.json", '{"type": "ParticleSystem",\n}'), '{"type": "ParticleSystem"\n}')
        self.assertEqual(self.fixed("a.psys", SCRIPT + "    def spawn(p as Particle)\n        pass\n"), SCRIPT + "    def spawn(p as Particle):\n        pass\n")

    def test_a_fix_that_adds_an_error_is_discarded_and_the_others_stay(self):
        harmful = changed(CLEAN, '"0.4"', '"1,5"')
        self.assertEqual(self.fixed("a.xml", harmful.replace('"0.8"', '"0,8"').replace('"0.5"', '"0,5"')), harmful)
        waking = changed(CLEAN, '--> <mode value="black"', '--><mode value="add"')
        self.assertEqual(self.fixed("a.xml", waking, "--unsafe-fixes"), waking)

    def test_only_the_mended_bytes_change(self):
        saved = b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").rstrip().encode().replace(b"\xc3\xa9", b"\xe9")
        real = self.write("store/a.xml", saved.replace(b'"0.8"', b'"0,8"'))
        real.chmod(0o640)
        (self.folder / "a.xml").symlink_to(real)
        self.tool("pslint", "--fix", "a.xml")
        self.assertEqual((real.read_bytes(), real.stat().st_mode & 0o777), (saved, 0o640))
        self.assertTrue((self.folder / "a.xml").is_symlink())
        self.assertEqual(self.files("store"), ["a.xml"])

    def test_a_diff_changes_nothing_and_applies(self):
        broken = CLEAN.replace('"0.8"', '"0,8"').replace("quad", "Quad").replace('"black"', '"Black"').rstrip()
        self.write("my fire.xml", broken)
        patch = self.tool("pslint", "--diff", status=1).stdout
        self.assertEqual(self.read("my fire.xml"), broken)
        subprocess.run(["patch", "-sp1"], input=patch, cwd=self.folder, check=True)
        self.assertEqual(self.read("my fire.xml"), CLEAN.rstrip())

    def test_standard_input_is_mended_to_standard_output(self):
        self.assertEqual(self.tool("pslint", "--fix", "-", stdin=CLEAN.replace('"0.8"', '"0,8"')).out, CLEAN)

    def test_more_mistakes_than_are_shown(self):
        self.assertEqual(self.fixed("a.txt", "scale = 1\n" * 2500, "--ignore=duplicate-field"), "scale = 1;\n" * 2500)
