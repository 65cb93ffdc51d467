"""--fix and --diff."""

import os
import re
import resource
import subprocess

from support import BUILD, SANITIZED, SCRIPT, UNIT, WINE, ToolTest, changed, with_children, with_elements

SAFE = [
    ('"0.8"', '"0,8"'), ('"0.8"', '"0.8f"'), ('"0.8"', '"0.8 "'), ('"0.8"', "0.8"), ('"40"', '"40.0"'), ('"40"', '"4e1"'),
    ('"true"/>', '"True"/>'), ("quad", "Quad"), ("fx/spark", "fx\\spark"), ("fx/spark", "FX\\Spark"), ("--> <size ", "--><size "),
]
UNSAFE = [("<color ", "<colour "), ('red="1"', 'red="255"'), ('"1000"', '"1,000"'), ("--> <mode", "--><mode"), ('"40"', '"40.4"')]
CLEAN = with_elements(UNIT, '<!-- é --> <mode value="black"/>')
for old, new in (("spark", "fx/spark"), ("<size ", "<!-- a --> <size "), ('red="0.9"', 'red="1"'), ('value="2"', 'value="1000"')):
    CLEAN = changed(CLEAN, old, new)
BROKEN = changed(CLEAN, '"0.8"', '"0,8"')


class FixTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.texture("fx/spark.bmp")


class Fixes(FixTest):
    def fixed(self, name, text, *flags):
        self.write(name, text)
        self.tool("pslint", "--fix", *flags, name, status=None)
        once = self.read(name)
        self.assertIn("Fixed 0 ", self.tool("pslint", "--fix", *flags, name, status=None).err)
        return once

    def test_safe_fixes(self):
        for right, wrong in SAFE:
            self.assertEqual(self.fixed("a.xml", changed(CLEAN, right, wrong)), CLEAN, wrong)

    def test_quoting_a_value_that_may_go_on_is_a_guess(self):
        for bare in ("0, 8", "0.8 cells"):
            text = changed(CLEAN, '"0.8"', bare)
            self.assertEqual(self.fixed("a.xml", text), text)

    def test_a_word_with_no_value_hides_no_space(self):
        self.assertNotIn("no space", self.tool("pslint", "-", stdin=changed(CLEAN, "<size ", "<size stray "), status=1).out)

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
        self.assertEqual(real.read_bytes(), saved)
        if not WINE:
            self.assertEqual(real.stat().st_mode & 0o777, 0o640)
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

    def test_a_number_that_can_be_read_two_ways_is_a_guess(self):
        for wrong, guess in (("0x1f", "31"), ("0X28", "40"), ("10.000", "10000"), ("1.000f", "1000"), ("1.500", "1500"), ("4,", "4")):
            text = changed(CLEAN, '"40"', f'"{wrong}"')
            self.assertEqual(self.fixed("a.xml", text), text)
            self.assertEqual(self.fixed("a.xml", text, "--unsafe-fixes"), changed(CLEAN, '"40"', f'"{guess}"'))

    def test_the_end_of_a_muddled_statement_is_a_guess(self):
        for text in ("scale =\nangle = 2;", "scale = 1 or so\nangle = 2;"):
            self.assertEqual(self.fixed("a.txt", text), text)

    def test_what_is_promised_is_mended(self):
        for old, new, promised in (('"0.8"', "0,8", 1), ('"0.8"', "big", 1), ('"0.4"', '"1,5"', 0), ("fx/spark", "fx\\gone", 1)):
            self.write("a.xml", changed(CLEAN, old, new))
            promise = re.search(r"--fix can fix (\d+)", self.tool("pslint", "a.xml", status=1).err)
            self.assertEqual(int(promise[1]) if promise else 0, promised, new)
            self.tool("pslint", "--fix", "a.xml", status=None)
            self.assertEqual(self.read("a.xml") != changed(CLEAN, old, new), promised > 0, new)
            self.assertNotIn("--fix can fix", self.tool("pslint", "a.xml", status=None).err)

    def test_a_fix_that_does_not_help_is_not_piled_up(self):
        text = changed(BROKEN, '<texture value="true"', '<texture stray value="true"')
        self.assertEqual(self.fixed("a.xml", text), changed(text, "0,8", "0.8"))

    def test_mistakes_that_hide_behind_others(self):
        def parent(size, speed):
            return with_children(CLEAN, *[f'<particle-file path="c.xml"><size value={size}/><speed value={speed}/></particle-file>\n'] * 600)
        self.write("c.xml", CLEAN)
        self.assertEqual(self.fixed("a.xml", parent("0,5", '"1,5"')), parent('"0.5"', '"1.5"'))


class Filter(FixTest):
    def test_text_that_is_not_mended_comes_back_whole(self):
        self.write("bad/.pslint.json", "{")
        self.write("skip/.pslint.json", '{"exclude": ["x.xml"]}')
        for flags in (["--stdin-filename=bad/x.xml"], ["--stdin-filename=skip/x.xml", "--ignore-unknown"],
                      ["--stdin-filename=x.xml", "--exclude=x.xml"], ["--config=gone.json", "-"], ["--select=nonsense", "-"],
                      ["--no-such-option", "--stdin-filename", "x.xml"], ["-", "other.xml"], ["--root=gone", "--jobs=x", "-"]):
            self.assertEqual(self.tool("pslint", *flags, "--fix", stdin=BROKEN, status=None).out, BROKEN, flags)
        for text in (b"", b"prose", b"\0\xff" * 9, BROKEN.encode("utf-16"), CLEAN.encode()):
            self.assertEqual(self.tool("pslint", "--fix", "-", stdin=text, status=None).stdout, text)

    def test_text_past_the_size_limit_comes_back_whole(self):
        for size in (2**24 + 1, 2**24 + 100_000):
            text = BROKEN.encode().ljust(size)
            self.assertTrue(self.tool("pslint", "--fix", "-", stdin=text, status=1).stdout == text)

    def test_text_comes_back_when_memory_runs_out(self):
        if SANITIZED:
            self.skipTest("sanitizers need their address space")
        text = with_elements(BROKEN, "<a/>" * 900_000).encode()
        run = self.tool("pslint", "--fix", "-j1", "-", stdin=text, status=2,
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (120 << 20, 120 << 20)))
        self.assertTrue(run.stdout == text)

    def test_a_child_on_disk_is_neither_mended_nor_printed(self):
        self.write("c.xml", BROKEN)
        text = with_children(CLEAN, '<particle-file path="c.xml"/>')
        self.assertEqual(self.tool("pslint", "--fix", "--stdin-filename=a.xml", stdin=text, status=1).out, text)
        self.assertEqual(self.read("c.xml"), BROKEN)


class Files(FixTest):
    def test_only_what_is_below_the_paths_given_is_mended(self):
        parent = with_children(BROKEN, '<particle-file path="../other/child.xml"/>')
        self.write("mod/a.xml", parent)
        outside = [self.write(name, BROKEN) for name in ("other/child.xml", "other/file.xml", "far/deep.xml")]
        (self.folder / "mod/file.xml").symlink_to("../other/file.xml")
        (self.folder / "mod/far").symlink_to("../far")
        self.assertIn("--fix can fix 1 of", self.tool("pslint", "--no-assets", cwd="mod", status=1).err)
        run = self.tool("pslint", "--no-assets", "--fix", ".", cwd="mod", status=1)
        self.assertIn("../other/child.xml", run.out)
        self.assertIn("Left 3 outside the paths given", run.err)
        self.assertEqual([path.read_text() for path in outside], [BROKEN] * 3)
        self.assertEqual(self.read("mod/a.xml"), changed(parent, "0,8", "0.8"))
        self.tool("pslint", "--no-assets", "--fix", ".", "../other", "far", cwd="mod")
        self.assertEqual([path.read_text() for path in outside], [CLEAN] * 3)

    def test_a_file_that_is_saved_during_the_run_is_left(self):
        """A full pipe holds the run still: the files before z.xml cannot be written, and each says so."""
        for i in range(500):
            self.write(f"{i:0200}.xml", BROKEN + " " * 200)
        self.write("z.xml", BROKEN)
        edited = "<!-- new -->\n".join(BROKEN.rsplit("\n", 1))
        with subprocess.Popen([BUILD / "tools/pslint", "--fix"], cwd=self.folder, bufsize=0, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(BROKEN) + 100,) * 2)) as run:
            run.stderr.read(1)
            self.write("z.xml", edited)
            self.assertIn(b"z.xml changed since it was read", run.stderr.read())
        self.assertEqual((run.returncode, self.read("z.xml")), (2, edited))

    def test_a_fix_keeps_hard_links_and_an_output_does_not_write_through_one(self):
        for wrong in ("0.8", '"0.8f"'):
            os.link(self.write("a.xml", changed(CLEAN, '"0.8"', wrong)), self.folder / "b.xml")
            self.assertIn(" in 1 file.", self.tool("pslint", "--fix").err)
            self.assertEqual(self.read("b.xml"), CLEAN)
            self.assertTrue((self.folder / "a.xml").samefile(self.folder / "b.xml"))
            (self.folder / "b.xml").unlink()
        os.link(self.write("out.txt", "old"), self.folder / "twin.txt")
        self.tool("psconv", "a.xml", "-o", "out.txt", "--force", "--no-copy-assets")
        self.assertIn("imageFileName", self.read("out.txt"))
        self.assertEqual(self.read("twin.txt"), "old")
        self.assertEqual(self.files(), ["a.xml", "fx/spark.bmp", "out.txt", "twin.txt"])

    def test_a_linked_file_that_cannot_grow_stays_whole(self):
        text = changed(CLEAN, '"0.8"', "0.8")
        os.link(self.write("a.xml", text), self.folder / "b")
        self.tool("pslint", "--fix", "a.xml", status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)))
        self.assertEqual(self.read("a.xml"), text)

    def test_extended_attributes_are_kept(self):
        paths = [self.write("a.xml", BROKEN), self.write("out.txt", "old")]
        try:
            for path in paths:
                os.setxattr(path, "user.author", b"me")
        except OSError:
            self.skipTest("the file system has no extended attributes")
        self.tool("pslint", "--fix", "a.xml")
        self.tool("psconv", "a.xml", "-o", "out.txt", "--force")
        self.assertEqual([os.getxattr(path, "user.author") for path in paths], [b"me"] * 2)
        self.assertEqual(self.read("a.xml"), CLEAN)

    def test_a_patch_applies_whatever_the_names_and_links(self):
        names = [os.fsdecode(b"caf\xe9.xml"), os.fsdecode(b"\xe9 t\xe9.xml"), "é.xml", 'a"b.xml', "a\\b.xml", "a\tb.xml", "a\nb.xml",
                 " a  b.xml", "\x1b.xml", "store/real.xml", "store/real.data"]
        (self.folder / "link.xml").symlink_to("store/real.xml")
        (self.folder / "only.xml").symlink_to("store/real.data")
        for command, top in ((["patch", "-sp1"], "."), (["git", "apply"], "."), (["patch", "-sp1"], self.folder)):
            paths = [self.write(name, BROKEN) for name in names]
            patch = self.tool("pslint", "--no-assets", "--diff", top, status=1).stdout
            subprocess.run(command, input=patch, cwd=self.folder, check=True)
            self.assertEqual([path.read_text() for path in paths], [CLEAN] * len(names), command)
            self.assertTrue((self.folder / "link.xml").is_symlink())
