"""What a run may read and replace, when a mod is someone else's work."""

import json
import os
import re
import subprocess
from pathlib import Path

import g3d
from support import BUILD, CASES, PROJECTILE, UNIT, ToolTest, as_seen, changed, with_children, with_elements

DECOY = "DECOY-12345"
PHOTO = (CASES / "spark.png").read_bytes()


def textured(path):
    return changed(changed(UNIT, "spark.bmp", path), 'luminance="true"', 'luminance="false"')


def with_child(path):
    return with_children(UNIT, f'<particle-file path="{path}"/>')


class BoundaryTest(ToolTest):
    """The work tree is `mod`, and `private` lies beside it."""

    def setUp(self):
        super().setUp()
        (self.folder / "mod/.git").mkdir(parents=True)
        self.texture("mod/spark.bmp")
        self.write("mod/good.xml", UNIT)

    def link(self, name, target):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).symlink_to(target)


class Reading(BoundaryTest):
    def setUp(self):
        super().setUp()
        for name in ("private/notes.txt", "mod/.git/config", "mod/.hidden/notes.txt", "mod/.env", "mod/.env.local"):
            self.write(name, f"token = {DECOY};\n")
        self.write("private/child.xml", changed(UNIT, "quad", DECOY))
        self.write("private/photo.png", PHOTO)
        self.write("mod/.hidden/photo.png", PHOTO)

    def everything_from(self, *arguments):
        """All that the tools say and write."""
        commands = [("pslint", "--severity=note"), ("pslint", "--format=sarif"), ("pslint", "--diff"),
                    ("pslint", "--write-baseline", "out/known.json"), ("psdump",), ("psview", "-o", "out/view.png"),
                    ("psconv", "--to=json", "-o", "out/json/", "--force", "--report", "out/report.json"),
                    ("psconv", "--to=glest", "-o", "out/glest/", "--force")]
        (self.folder / "out").mkdir(exist_ok=True)
        runs = [self.tool(*command, *arguments, status=None) for command in commands]
        written = [(self.folder / "out" / name).read_bytes().decode("latin-1") for name in self.files("out")]
        return "".join([run.out + run.err for run in runs] + written)

    def assert_barred(self, name):
        self.assertIn(f"{name} warning outside-root", self.findings("mod"))
        self.assertNotIn(DECOY, self.everything_from("mod"))

    def assert_not_copied(self, target):
        self.assertIn("--root", self.tool("psconv", "mod/a.xml", "--to", target, "-o", "out/", "--force", status=2).err)

    def test_a_child_is_named_but_never_quoted(self):
        self.link("mod/link.txt", "../private/notes.txt")
        self.link("mod/door", "../private")
        self.link("mod/inward.txt", ".git/config")
        paths = ["../private/notes.txt", f"{self.folder}/private/notes.txt", ".git/config", ".hidden/notes.txt",
                 ".env", ".env.local", "link.txt", "door/notes.txt", "inward.txt"]
        for n, path in enumerate(paths):
            self.write(f"mod/{n}.txt", f"particleFileName = {path};\nemitSpeed = 4;\n")
        found = self.findings("mod")
        self.assertEqual([path for n, path in enumerate(paths) if f"{n}.txt warning outside-root" not in found], [])
        self.assertNotIn(DECOY, self.everything_from("mod"))

    def test_a_glest_child(self):
        self.write("mod/a.xml", with_child("../private/child.xml"))
        self.assert_barred("a.xml")
        self.assertIn(DECOY, self.tool("pslint", "mod", "--root=.", status=1).out)

    def test_links_in_a_searched_folder(self):
        self.link("mod/door", "../private")
        self.link("mod/a.xml", "../private/child.xml")
        self.assert_barred("a.xml")
        self.assertIn("door warning outside-root", self.findings("mod"))

    def test_a_link_ends_where_the_system_says(self):
        self.texture("mod/deep/er/own.png")
        self.texture("private/sub/other.png")
        self.texture("mod/photo.png")
        self.link("mod/out", "../private/sub")
        self.link("mod/in", "deep/er")
        self.link("mod/step.png", "../private/photo.png")
        self.link("private/back", "../mod/deep")
        targets = ["out/../photo.png", "out/other.png", "step.png", "in/../../../private/photo.png", "in/own.png",
                   "in/../er/./own.png", "../private/back/er/own.png", "../private/back/../photo.png",
                   "..//private//photo.png", "in/../../.hidden/photo.png", self.folder / "mod/out/../photo.png"]
        for n, target in enumerate(targets):
            self.link(f"mod/link{n}.png", target)
            self.write(f"mod/{n}.xml", textured(f"link{n}.png"))
        found = self.findings("mod")
        for n, target in enumerate(targets):
            real = str((self.folder / "mod" / target).resolve(strict=True).relative_to(self.folder))
            self.assertEqual(f"{n}.xml warning outside-root" in found, real.startswith(("private", "mod/.")), target)

    def test_a_link_that_the_system_cannot_resolve_is_not_followed(self):
        """Its way leads through a folder whose real path is longer than a path may be."""
        levels = 24
        way = self.folder / "mod/.deep"
        way.mkdir()
        for level in range(levels):
            (way / ("d" * 200)).mkdir()
            (self.folder / f"mod/.step{level}").symlink_to(f"{way.name}/{'d' * 200}")
            way = self.folder / f"mod/.step{level}"
        self.link("mod/door", f"{way.name}/{'../' * (levels + 2)}private")
        self.link("mod/child.xml", "door/child.xml")
        self.write("mod/a.xml", with_child("child.xml"))
        self.assertIn(DECOY, (self.folder / "mod/child.xml").read_text())
        self.assert_barred("a.xml")

    def test_a_finding_says_that_a_link_leads_outside(self):
        self.link("mod/child.xml", "../private/child.xml")
        self.write("mod/a.xml", with_child("child.xml"))
        self.write("mod/b.xml", with_child("../private/child.xml"))
        self.assertIn("child.xml is a link, and its target lies outside", self.tool("pslint", "mod/a.xml").out)
        self.assertIn("../private/child.xml lies outside", self.tool("pslint", "mod/b.xml").out)

    def test_a_link_that_is_named_as_a_changed_file(self):
        self.link("mod/a.xml", "../private/child.xml")
        self.assertIn("--root", self.tool("pslint", "mod/a.xml", status=2).err)
        self.assertNotIn(DECOY, self.everything_from("mod/a.xml"))

    def test_a_file_in_a_linked_folder_that_is_inside(self):
        self.write("mod/parts/child.xml", changed(UNIT, "quad", "cube"))
        self.link("mod/door", "parts")
        self.write("mod/a.xml", with_child("door/child.xml"))
        self.assertIn("cube", self.tool("pslint", "mod/a.xml", status=1).out)

    def test_the_configuration_cannot_widen_it(self):
        self.write("mod/a.xml", with_child("../private/child.xml"))
        self.write("mod/.pslint.json", '{"root": ".."}')
        self.assert_barred("a.xml")

    def test_the_configuration_and_its_baseline_are_within_it(self):
        self.write("private/data.json", json.dumps({DECOY: DECOY, "version": DECOY}))
        config = self.write("mod/.pslint.json", '{"baseline": "../private/data.json"}')
        self.assertIn("--root", self.tool("pslint", "mod", status=2).err)
        self.assertNotIn(DECOY, self.everything_from("mod"))
        config.unlink()
        self.link("mod/.pslint.json", "../private/data.json")
        self.assertIn("--root", self.tool("pslint", "mod", status=2).err)
        self.assertNotIn(DECOY, self.everything_from("mod"))

    def test_a_named_configuration_may_be_a_link_only_if_it_is_the_users_own(self):
        self.write("private/data.json", json.dumps({DECOY: 1}))
        for name in ("mod/ci.json", "mod/.github/ci.json", "mine.json"):
            self.link(name, self.folder / "private/data.json")
            self.assertEqual(DECOY in self.tool("pslint", "mod", "--config", name, status=2).err, name == "mine.json")

    def test_a_texture_is_neither_copied_nor_drawn(self):
        self.link("mod/link.png", "../private/photo.png")
        for path in ("../private/photo.png", "link.png", ".hidden/photo.png"):
            self.write("mod/a.xml", textured(path))
            for target in ("json", "glest", "godot"):
                self.assert_not_copied(target)
            self.assertEqual([name for name in self.files("out") if name.endswith(".png")], [])
            self.assertIn("--root", self.tool("psview", "mod/a.xml", "-o", "view.png").err)

    def test_root_allows_a_texture(self):
        self.write("mod/a.xml", textured("../private/photo.png"))
        self.tool("psconv", "mod/a.xml", "--root=.", "--to=json", "-o", "out/")
        self.assertEqual((self.folder / "out/photo.png").read_bytes(), PHOTO)
        self.assertEqual(self.tool("psview", "mod/a.xml", "--root=.", "-o", "view.png").err, "")

    def test_a_model_and_its_texture(self):
        self.write("mod/dart.g3d", g3d.model(g3d.mesh(4, ["../private/photo.png"])))
        self.write("private/dart.g3d", g3d.model(g3d.mesh(4, [DECOY])))
        for path in ("dart.g3d", "../private/dart.g3d"):
            self.write("mod/a.xml", with_elements(PROJECTILE, f'<model value="true" path="{path}"/>'))
            self.assert_barred("a.xml")
            self.assert_not_copied("godot")
            self.assertIn("--root", self.tool("psview", "mod/a.xml", "-o", "view.png").err)
            self.assertEqual([name for name in self.files("out") if "photo" in name], [])

    def test_the_library(self):
        def said(path):
            run = subprocess.run([BUILD / "examples/library/convert", path], capture_output=True, check=False)
            return (run.stdout + run.stderr).decode()

        effect = self.write("mod/a.xml", with_child("../private/child.xml"))
        self.assertNotIn(DECOY, said(effect))
        (self.folder / "mod/.git").rename(self.folder / "mod/was-git")
        self.assertIn(DECOY, said(effect))


class Advice(BoundaryTest):
    """`games/techs/mod` has links to textures elsewhere."""

    MOD = "games/techs/mod"

    def lead_to(self, *targets):
        (self.folder / self.MOD / ".git").mkdir(parents=True)
        for n, target in enumerate(targets):
            self.link(f"{self.MOD}/{n}.png", self.write(target, PHOTO))
            self.write(f"{self.MOD}/{n}.xml", textured(f"{n}.png"))

    def advised(self, *command, **options):
        return re.findall(r"(?m)give --root (?!with)(.*)$", self.tool(*command, status=None, **options).err)

    def test_each_tool_names_one_root_that_allows_all(self):
        self.lead_to("games/techs/other/a.png", "games/tilesets/hell/b.png")
        for command in (["pslint"], ["psdump"], ["psview", "--size=32", "-o", "view.png"],
                        ["psconv", "--to=json", "--force", "-o", "out/"]):
            self.assertEqual(self.advised(*command, self.MOD), ["games"], command)
            run = self.tool(*command, self.MOD, "--root", "games")
            self.assertNotIn("outside", run.out + run.err)
        self.assertEqual(self.advised("pslint", cwd=self.MOD), ["../.."])
        self.assertEqual(self.advised("pslint", self.folder / self.MOD), [as_seen(self.folder / "games")])

    def test_it_is_the_narrowest_and_leaves_hidden_files_out(self):
        self.lead_to("games/techs/other/a.png", "games/.secret/b.png")
        self.assertEqual(self.advised("pslint", self.MOD), ["games/techs"])
        self.assertIn("not hidden", self.tool("pslint", self.MOD).err)
        self.assertEqual(self.advised("pslint", f"{self.MOD}/1.xml"), [])

    def test_it_is_never_a_home_folder(self):
        self.lead_to("games/a.png")
        for home in ("games", "games/techs"):
            run = self.tool("pslint", self.MOD, env=os.environ | {"HOME": as_seen(self.folder / home)})
            self.assertIn("No safe --root", run.err)

    def test_it_is_never_the_top_of_the_disk(self):
        self.write("mod/a.xml", textured(os.path.relpath(CASES / "spark.png", self.folder / "mod")))
        shared = Path(os.path.commonpath([CASES, self.folder]))
        self.assertEqual(self.advised("pslint", self.folder / "mod"), [as_seen(shared)] * (len(shared.parts) > 2))

    def test_there_is_none_for_what_is_not_reported(self):
        self.lead_to("games/a.png")
        self.assertNotIn("--root", self.tool("pslint", self.MOD, "--ignore=outside-root").err)


class Writing(BoundaryTest):
    def test_psconv_stays_within_its_output(self):
        self.write("mod/sub/a.txt", "emitSpeed = 4;\n")
        self.write("private/note", DECOY)
        self.link("mod/out/sub", "../../private")
        self.link("mod/out/good.ps.json", "../../private/note")
        self.link("mod/out/spark.bmp", "../../private/new")
        self.tool("psconv", ".", "--to=json", "-o", "out/", "--force", cwd="mod", status=2)
        self.assertEqual((self.files("private"), self.read("private/note")), (["note"], DECOY))

    def test_a_fix_does_not_reach_through_a_link(self):
        slip = changed(UNIT, "quad", "Quad")
        self.write("private/a.xml", slip)
        self.link("mod/a.xml", "../private/a.xml")
        self.write("mod/b.xml", slip)
        self.tool("pslint", "--fix", "mod", status=None)
        self.assertEqual((self.read("private/a.xml"), self.read("mod/b.xml")), (slip, UNIT))

    def test_psview_replaces_its_own_pictures(self):
        for arguments in (["a.png"], ["a.gif"], ["a.png", "--sheet"]) * 2:
            self.tool("psview", "mod/good.xml", "--size=32", "-o", *arguments)

    def test_psview_replaces_other_files_only_by_force(self):
        atlas = b'{"frames": {"hero": {}}, "meta": {"app": "packer"}}'
        for name, content, arguments in (("art.png", PHOTO, ["art.png"]), ("art.gif", b"GIF89a", ["art.gif"]),
                                         ("sheet.json", atlas, ["sheet.png", "--sheet"])):
            path = self.write(name, content)
            self.assertIn("--force", self.tool("psview", "mod/good.xml", "-o", *arguments, status=2).err)
            self.assertEqual(path.read_bytes(), content)
            self.tool("psview", "mod/good.xml", "--size=32", "--force", "-o", *arguments)
            self.assertNotEqual(path.read_bytes(), content)

    def test_psview_never_writes_through_a_link(self):
        note = self.write("private/note", DECOY)
        self.link("mod/soft.png", "../private/note")
        self.link("mod/loose.png", "../private/new")
        os.link(note, self.folder / "mod/hard.png")
        for name in ("soft.png", "loose.png", "hard.png"):
            self.tool("psview", "good.xml", "--force", "-o", name, cwd="mod")
        self.assertEqual((self.files("private"), note.read_text()), (["note"], DECOY))
