"""Paths, files and the console, as only the programs for Windows meet them. scripts/check-windows runs this."""

import contextlib
import json
import os
import pty
import subprocess

from lsp import ServerTest
from support import BUILD, SOURCE, UNIT, ToolTest, as_seen, changed

COMMA = changed(UNIT, "0.8", "0,8")
IN_USE = "Another program has the file open"


def with_backslashes(path):
    return path.replace("/", "\\")


class Case(ToolTest):
    def paths(self, *arguments, **options):
        return [finding["path"] for finding in self.lint("--no-assets", *arguments, status=1, **options)["findings"]]

    def mount(self, name, folder):
        """Has Wine show a folder as a drive or a share."""
        link = os.path.join(os.environ["WINEPREFIX"], "dosdevices", name)
        os.makedirs(os.path.dirname(link), exist_ok=True)
        with contextlib.suppress(FileNotFoundError):
            os.unlink(link)
        os.symlink(self.folder / folder, link)
        self.addCleanup(os.unlink, link)


class Paths(Case, ServerTest):
    def test_each_way_to_write_one_file(self):
        whole = as_seen(self.write("fx/a.xml", COMMA))
        for given, shown in ((whole.replace("Z", "z", 1), whole), ("//?/" + whole, whole), ("Z:fx/a.xml", whole),
                             (whole[2:], whole[2:]), ('fx"', "fx/a.xml")):
            with self.subTest(given):
                self.assertEqual(self.paths(with_backslashes(given)), [shown])
        self.assertEqual(len(self.paths(whole, "fx\\a.xml", "FX\\A.XML")), 1)

    def test_a_path_of_over_260_characters(self):
        folder = "/".join(["a long name " * 5 + "end"] * 6)
        self.write(f"{folder}/a.xml", COMMA)
        self.assertEqual(self.paths("."), [f"{folder}/a.xml"])
        self.tool("pslint", "--no-assets", "--fix", with_backslashes(f"{folder}/a.xml"))
        self.assertEqual(self.read(f"{folder}/a.xml"), UNIT)
        self.tool("psconv", f"{folder}/a.xml", "--no-copy-assets", "-o", f"new/{folder}/a.txt")
        self.assertEqual(self.files("new"), [f"{folder}/a.txt"])

    def test_the_top_of_a_drive(self):
        self.write("drive/a.xml", COMMA)
        self.texture("drive/spark.bmp")
        self.mount("q:", "drive")
        self.assertEqual(self.paths("Q:\\"), ["Q:/a.xml"])
        self.assertEqual(self.paths("q:\\*.xml"), ["Q:/a.xml"])
        self.assertEqual(self.findings("Q:\\..\\a.xml"), ["a.xml error invalid-number"])
        self.tool("pslint", "--fix", "Q:\\a.xml")
        self.tool("psconv", "Q:\\a.xml", "--to=godot", "-o", "out\\")
        self.assertIn("a.tscn", self.files("out"))

    def test_a_share(self):
        self.write("share/fx/a.xml", COMMA)
        self.texture("share/fx/spark.bmp")
        self.mount("unc/pskit-test/mods", "share")
        for given in ("//pskit-test/mods", "//pskit-test/mods/fx/*.xml", "//?/UNC/pskit-test/mods/fx/a.xml"):
            with self.subTest(given):
                self.assertEqual(self.paths(with_backslashes(given)), ["//pskit-test/mods/fx/a.xml"])
        # Wine resolves the share to the folder behind it, which is below the working folder.
        self.assertIn('"share/fx/a.xml"', self.tool("pslint", "-fsarif", "//pskit-test/mods", status=1).out)
        client = self.server()
        client.open("file://pskit-test/mods/fx/new.xml", COMMA)
        self.assertEqual(client.rules("file://pskit-test/mods/fx/new.xml"), ["invalid-number"])

    def test_a_drive_that_is_not_there(self):
        self.write("a.xml", UNIT)
        self.assertIn("Y:/a.xml", self.tool("pslint", "y:\\a.xml", status=2).err)
        self.assertIn("No such file", self.tool("psconv", "a.xml", "-o", "y:\\new\\a.txt", status=2).err)

    def test_a_report_names_another_drive_as_a_uri(self):
        path = self.write("a b.xml", COMMA)
        self.write("drive/other", "")
        self.mount("r:", "drive")
        report = self.tool("pslint", "-fsarif", as_seen(path), status=1, cwd="drive").out
        self.assertIn(f'"file:///Z:{self.folder}/a%20b.xml"', report)

    def test_a_baseline_has_slashes_and_no_drive(self):
        self.write("fx/deep/a.xml", COMMA)
        self.tool("pslint", "--no-assets", "--write-baseline", ".\\known.json",
                  with_backslashes(as_seen(self.folder / "fx")))
        self.assertIn('"fx/deep/a.xml"', self.read("known.json"))
        self.tool("pslint", "--no-assets", "--baseline", "..\\known.json", "DEEP\\A.xml", cwd="fx")

    def test_wildcards_ignore_case_and_take_brackets_as_they_are(self):
        for name in ("Огонь[1].xml", "огонь1.xml", ".hidden[1].xml", "🔥.xml"):
            self.write(name, COMMA)
        self.assertEqual(self.paths("*[1].xml"), ["Огонь[1].xml"])
        self.assertEqual(self.paths("ОГ*.XML"), ["Огонь[1].xml", "огонь1.xml"])
        self.assertEqual(self.paths("?.xml"), ["🔥.xml"])

    def test_a_configurations_patterns_are_as_on_linux(self):
        names = {"a1.xml", "ab.xml", "B1.xml", "[x.xml"}
        for name in names:
            self.write(name, COMMA)
        for pattern, excluded in (("a?.xml", {"a1.xml", "ab.xml"}), ("[a-b][!a-z].*", {"a1.xml"}), ("\\[*", {"[x.xml"}),
                                  ("*[[:digit:]]*", {"a1.xml", "B1.xml"}), ("[x*", {"[x.xml"}), ("b*", set())):
            with self.subTest(pattern):
                self.write(".pslint.json", json.dumps({"exclude": [pattern]}))
                self.assertEqual(set(self.paths(".")), names - excluded)


class Files(Case):
    @contextlib.contextmanager
    def held(self, name, sharing):
        program = self.folder / ".git/hold.exe"
        if not program.exists():
            subprocess.run(["x86_64-w64-mingw32-gcc", SOURCE / "tests/windows/hold.c", "-o", program], check=True)
        with subprocess.Popen(["wine", program, name, sharing], cwd=self.folder, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as holder:
            self.assertEqual(holder.stdout.readline().strip(), b"held")
            yield

    def test_a_file_that_is_held_open_stays_whole(self):
        self.write("fx/a.xml", COMMA)
        for sharing in ("-", "r", "rw"):
            with self.subTest(sharing), self.held("fx/a.xml", sharing):
                self.assertIn(IN_USE, self.tool("pslint", "--no-assets", "--fix", "fx", status=2).err)
                self.assertEqual((self.files("fx"), self.read("fx/a.xml")), (["a.xml"], COMMA))
        self.tool("pslint", "--no-assets", "--fix", "fx")
        self.assertEqual((self.files("fx"), self.read("fx/a.xml")), (["a.xml"], UNIT))

    def test_an_output_that_is_held_open_stays_whole(self):
        self.write("a.xml", UNIT)
        self.write("out/a.txt", "old")
        with self.held("out/a.txt", "rw"):
            self.assertIn(IN_USE, self.tool("psconv", "a.xml", "-o", "out/a.txt", "--force", status=2).err)
        self.assertEqual((self.files("out"), self.read("out/a.txt")), (["a.txt"], "old"))

    def test_both_names_of_a_file_get_the_new_text(self):
        os.link(self.write("a.xml", COMMA), self.folder / "b.xml")
        self.tool("pslint", "--no-assets", "--fix", "a.xml")
        self.assertEqual(self.read("b.xml"), UNIT)

    def test_a_name_that_windows_does_not_allow_is_refused(self):
        self.write("a.xml", UNIT)
        for name in ("a.xml:hidden.txt", "a|b.txt"):
            self.assertIn("Windows", self.tool("psconv", "a.xml", "-o", name, status=2).err)
        self.assertEqual(self.files(), ["a.xml"])


class Console(Case):
    def test_it_gets_any_script_and_colour(self):
        self.write("огонь.xml", COMMA)
        ours, theirs = pty.openpty()
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": "xterm"}
        shown = b""
        with subprocess.Popen([BUILD / "tools/pslint", "--no-assets", "."], cwd=self.folder, env=environment,
                              stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True):
            os.close(theirs)
            with contextlib.suppress(OSError):
                while data := os.read(ours, 4096):
                    shown += data
        os.close(ours)
        self.assertIn("огонь.xml", shown.decode())
        self.assertIn("31m", shown.decode())
