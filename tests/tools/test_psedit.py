"""What all of psedit's commands share: usage, the refusal, the boundary, patches and the summary."""

import os
import random
import re
import shutil
import subprocess

from support import BUILD, SOURCE, UNIT, ToolTest, changed

MAGE, TOWER = (f"my_mod/factions/north/units/{name}" for name in ("mage", "tower"))
EMBERS = f"{TOWER}/embers.xml"


class EditTest(ToolTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCE / "docs/sample_mod", self.folder / "my_mod")

    def edit(self, *arguments, **options):
        return self.tool("psedit", *arguments, **options)

    def state(self, folder="my_mod"):
        top = self.folder / folder
        return {str(path.relative_to(top)): os.readlink(path) if path.is_symlink() else path.read_bytes()
                for path in top.rglob("*") if not path.is_dir()}

    def refused(self, *arguments, status=1):
        before = self.state(".")
        run = self.edit(*arguments, status=status)
        self.assertEqual(self.state("."), before)
        self.assertEqual(run.out, "")
        return run.err

    def replace(self, name, old, new):
        self.write(name, changed(self.read(name), old, new))


class Usage(EditTest):
    def test_each_command_has_its_help(self):
        overview = self.edit("--help").out
        for name in "set", "scale", "move", "merge", "format":
            self.assertRegex(overview, f"(?m)^  {name} ")
            text = self.edit(name, "--help").out
            self.assertTrue(text.startswith(f"Usage: psedit {name} "))
            self.assertLessEqual(max(map(len, (overview + text).splitlines())), 80)
        self.assertEqual(self.edit("help", "format").out, text)

    def test_a_mistake_says_what_to_do(self):
        for arguments, words in [((), "name a command"), (("fromat", "."), "did you mean format?"),
                                 (("set", "."), "psedit set --help"), (("set", "life=2"), "name the files"),
                                 (("scale", "big", "."), "a number"), (("scale", "0", "."), "a number"),
                                 (("move", EMBERS), "two paths"), (("merge", "--check", "."), "--diff"),
                                 (("merge", "-"), "standard input"), (("format", "-", "."), "on its own"),
                                 (("format", "absent"), "absent")]:
            with self.subTest(arguments):
                self.assertIn(words, self.refused(*arguments, status=2))

    def test_a_folder_with_no_effects_is_no_success(self):
        self.write("other/notes.xml", "<notes/>")
        for command in ("format", "--check"), ("merge",), ("scale", "2"):
            self.assertIn("found no particle effects", self.refused(*command, "other", status=2))

    def test_the_manuals_examples_work(self):
        examples = (SOURCE / "man/psedit.1").read_text().split(".SH EXAMPLES")[1]
        script = "".join(re.findall(r"(?s)\.EX\n(.*?)\.EE", examples)).replace("\\-", "-").replace("\\(aq", "'")
        run = subprocess.run(["sh", "-ec", script], cwd=self.folder, capture_output=True, text=True, check=False,
                             env=os.environ | {"PATH": f"{BUILD}/tools:{os.environ['PATH']}"})
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertIn("images/puff.bmp", self.files("my_mod"))
        self.assertEqual(self.findings("my_mod"), [])


class Reports(EditTest):
    def test_each_file_has_a_line(self):
        self.assertEqual(self.edit("move", EMBERS, f"{TOWER}/sparks.xml").err,
                         f"changed {TOWER}/campfire.xml\nmoved {EMBERS} to {TOWER}/sparks.xml\n"
                         "Changed 1 file and moved 1.\n")

    def test_scale_says_once_how_to_keep_the_time_of_flight(self):
        bolt = self.read(f"{MAGE}/frost_bolt.xml")
        speed = re.search(r'(?s)<trajectory.*?<speed[^>]*>', bolt)[0]
        self.write(f"{MAGE}/spare.xml", bolt)
        advice, = re.findall(r"arrives later; .*psedit set '(.*)'", self.edit("scale", "0.5", MAGE).err)
        self.assertNotIn(speed, self.read(f"{MAGE}/frost_bolt.xml"))
        self.edit("set", advice, MAGE)
        self.assertIn(speed, self.read(f"{MAGE}/frost_bolt.xml"))
        self.assertNotIn("flight_speed", self.edit("scale", "0.5", TOWER).err)

    def test_check_lists_what_is_untidy(self):
        self.assertEqual(self.edit("format", "--check", ".").err, "Nothing needs changing.\n")
        self.replace(EMBERS, "\t<size ", "<size ")
        before = self.state()
        self.assertEqual(self.edit("format", "--check", ".", status=1).out, f"would change {EMBERS}\n")
        self.assertIn("+\t<size ", self.edit("format", "--check", "--diff", ".", status=1).out)
        self.assertEqual(self.state(), before)

    def test_standard_input_comes_back(self):
        tidy = self.read(EMBERS)
        untidy = changed(tidy, "\t<size ", "<size ")
        for text in tidy, untidy:
            run = self.edit("format", "-", stdin=text)
            self.assertEqual((run.out, run.err), (tidy, ""))
        self.edit("format", "--check", "-", stdin=untidy, status=1)
        self.assertEqual(self.edit("set", "energy-max=60", "-", stdin=tidy).out, changed(tidy, '"55"', '"60"'))
        self.assertEqual(self.edit("set", "alternations=900", "-", stdin=tidy, status=1).out, "")
        self.assertNotIn("<stdin>", self.files())


class Refusals(EditTest):
    def test_an_added_error_is_shown_and_nothing_changes(self):
        for more in (), ("--diff",):
            said = self.refused("set", "alternations=900", EMBERS, *more)
            self.assertIn("alternations-crash", said)
            self.assertIn("Nothing was changed.", said)

    def test_an_error_in_a_file_that_was_not_named_counts(self):
        self.replace(f"{TOWER}/tower.xml", "<offset ", '<alternations value="20"/><offset ')
        self.assertEqual(self.findings("my_mod", "--severity=error"), [])
        self.assertIn("tower.xml", self.refused("set", "energy-max=10", "energy-var=0", f"{TOWER}/campfire.xml"))

    def test_an_excluded_file_may_not_be_broken(self):
        self.replace(f"{TOWER}/tower.xml", "<offset ", '<alternations value="20"/><offset ')
        edit = "set", "energy-max=10", "energy-var=0", f"{TOWER}/campfire.xml"
        self.assertIn("tower.xml", self.refused(*edit, "--exclude=tower.xml"))
        self.write("my_mod/.pslint.json", '{"exclude": ["**/tower.xml"]}')
        self.assertIn("tower.xml", self.refused(*edit))

    def test_a_silenced_error_is_a_warning(self):
        self.replace(EMBERS, "\t<fixed ", '\t<alternations value="2"/>\n\t<fixed ')
        plain = self.read(EMBERS)
        suppressed = changed(plain, "\t<alt", "\t<!-- pslint: ignore alternations-crash -->\n\t<alt")
        for text, level in (plain, "off"), (plain, "note"), (plain, "warning"), (suppressed, "error"):
            with self.subTest(level):
                self.write(EMBERS, text)
                self.write("my_mod/.pslint.json", f'{{"rules": {{"alternations-crash": "{level}"}}}}')
                self.assertRegex(self.edit("set", "alternations=900", EMBERS).err,
                                 r"(?s)warning: .*\[alternations-crash\].*adds 1 warning")
                self.assertNotIn("warning", self.edit("scale", "2", EMBERS).err)

    def test_a_new_warning_is_shown_unless_it_is_turned_off(self):
        self.write("loose/a.xml", UNIT)
        self.texture("loose/spark.bmp")
        self.assertIn("would add 1 warning", self.edit("set", "texture=absent.bmp", "loose", "--diff").err)
        self.assertIn("[fast-projectile]", self.edit("scale", "100", MAGE, "--diff").err)
        self.write("my_mod/.pslint.json", '{"rules": {"fast-projectile": "off"}}')
        self.assertNotIn("[fast-projectile]", self.edit("scale", "100", MAGE, "--diff").err)

    def test_a_mod_with_errors_can_be_edited(self):
        self.replace(EMBERS, "star.bmp", "absent.bmp")
        self.replace(EMBERS, "\t<texture", "\n\n\n\n<texture")
        for arguments in [("format", "."), ("scale", "2", "."), ("move", EMBERS, "my_mod/effects/")]:
            self.assertIn("embers.xml", self.edit(*arguments).err)
            self.assertEqual(self.findings("my_mod", "--severity=error"), ["embers.xml error missing-file"])
        self.assertIn("alternations-crash", self.refused("set", "alternations=900", "my_mod/effects"))

    def test_a_move_replaces_nothing_and_stays_in_the_boundary(self):
        (self.folder / "my_mod/.git").mkdir()
        for new, words in [(f"{TOWER}/star.bmp", "there already"), ("elsewhere/puff.bmp", "--root"),
                           ("my_mod/.hidden/puff.bmp", "hidden"), (f"{EMBERS}/puff.bmp", "not a folder")]:
            with self.subTest(new):
                self.assertIn(words, self.refused("move", f"{TOWER}/puff.bmp", new, status=2))

    def test_a_move_does_not_replace_a_file_that_it_would_update(self):
        self.assertIn("there already", self.refused("move", EMBERS, f"{TOWER}/campfire.xml", status=2))

    def test_a_loose_file_may_go_to_any_folder_that_is_named(self):
        (self.folder / ".git").rmdir()
        self.texture("a/spark.bmp")
        self.edit("move", "spark.bmp", "../b/", cwd="a")
        self.assertEqual(self.files("b"), ["spark.bmp"])


class Links(EditTest):
    def test_no_link_is_left_leading_nowhere(self):
        (self.folder / MAGE / "smoke.bmp").symlink_to("../tower/puff.bmp")
        self.assertIn("smoke.bmp", self.refused("move", f"{TOWER}/puff.bmp", "my_mod/images/"))

    def test_a_link_that_leads_nowhere_already_stops_nothing(self):
        (self.folder / MAGE / "old.xml").symlink_to("absent.xml")
        self.assertIn("Changed", self.edit("scale", "2", "my_mod").err)

    def test_nothing_is_changed_through_a_link_that_leads_outside(self):
        (self.folder / "my_mod/.git").mkdir()
        self.write("private.xml", UNIT)
        (self.folder / MAGE / "linked.xml").symlink_to(self.folder / "private.xml")
        self.assertIn(f"passed over {MAGE}/linked.xml", self.edit("scale", "2", "my_mod").err)
        self.assertEqual(self.read("private.xml"), UNIT)


class Patches(EditTest):
    def git(self, *arguments, cwd=".", stdin=b""):
        run = subprocess.run(["git", *arguments], cwd=self.folder / cwd, input=stdin, capture_output=True, check=False)
        self.assertEqual(run.returncode, 0, run.stderr)

    def assert_patch_is_the_edit(self, *arguments, cwd="."):
        before = self.state()
        shutil.copytree(self.folder / "my_mod", self.folder / "saved", symlinks=True)
        patch = self.edit(*arguments, "--diff", cwd=cwd).stdout
        self.assertEqual(self.state(), before)
        self.git("apply", cwd=cwd, stdin=patch)
        patched = self.state()
        self.assertNotEqual(patched, before)
        shutil.rmtree(self.folder / "my_mod")
        (self.folder / "saved").rename(self.folder / "my_mod")
        self.edit(*arguments, cwd=cwd)
        self.assertEqual(self.state(), patched)
        return patch

    def test_line_ends_and_encodings(self):
        text = self.read(EMBERS).replace("\n", "\r\n").rstrip().encode()
        self.write(EMBERS, b"\xef\xbb\xbf" + text.replace(b"<size ", b"<!-- gr\xf6\xdfe --><size "))
        self.assert_patch_is_the_edit("set", "size=3", "alternations=2", "my_mod")
        self.assert_patch_is_the_edit("move", EMBERS, "my_mod/effects/")

    def test_odd_names(self):
        self.texture("my_mod/old one.bmp")
        self.assert_patch_is_the_edit("move", "my_mod/old one.bmp", "my_mod/my images/glühen.bmp")

    def test_lines_that_come_and_go(self):
        chance = random.Random(1)
        for name in self.files("my_mod"):
            if name.endswith(".xml"):
                self.write(f"my_mod/{name}", re.sub(r">\n\t*", lambda found: chance.choice(
                    [found[0]] * 5 + [">", ">\n\n\n\n", ">\n "]), self.read(f"my_mod/{name}")))
        self.assert_patch_is_the_edit("format", "my_mod")

    def test_textures_move_and_go_in_a_repositorys_subfolder(self):
        self.git("init")
        self.assert_patch_is_the_edit("move", "factions/north/units/tower/puff.bmp", "images/", cwd="my_mod")
        self.assertTrue(self.assert_patch_is_the_edit("merge", ".", cwd="my_mod").isascii())

    def test_git_knows_a_removed_texture_whatever_its_size(self):
        """These put the end of what is hashed at each edge of SHA-1's blocks."""
        image = (self.folder / TOWER / "star.bmp").read_bytes()
        heading = len(f"blob {len(image)}") + 1
        for left in 0, 1, 55, 56, 63:
            padded = image + bytes((left - heading - len(image)) % 64)
            for unit in MAGE, TOWER:
                self.write(f"{unit}/star.bmp", padded)
            patch = self.edit("merge", "my_mod", "--diff").stdout
            self.assertIn(b"GIT binary patch", patch)
            self.git("apply", "--check", stdin=patch)

    def test_a_link_that_moves_becomes_a_file(self):
        (self.folder / TOWER / "star.bmp").unlink()
        (self.folder / TOWER / "star.bmp").symlink_to("../../units/mage/star.bmp")
        self.assert_patch_is_the_edit("move", f"{TOWER}/star.bmp", f"{TOWER}/spark.bmp")
