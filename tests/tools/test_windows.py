"""The zip for Windows, and what only its programs meet. scripts/check-windows runs this."""

import re

from lsp import ServerTest
from support import BUILD, SOURCE, UNIT, ToolTest, as_seen, changed

PACKAGE = BUILD / "package"
COMMA = changed(UNIT, "0.8", "0,8")


def names_in(folder):
    return {path.name for path in folder.iterdir()}


class Package(ToolTest):
    def test_it_is_whole(self):
        programs = {f"{tool}.exe" for tool in ("pslint", "psconv", "psdump", "psedit", "psview")}
        self.assertEqual(names_in(PACKAGE), programs | {"licences", "manual", "schemas"})
        self.assertEqual(names_in(PACKAGE / "schemas"), names_in(SOURCE / "schemas"))
        for part in ("pskit", "libxml2", "jansson", "giflib", "libpng", "libjpeg-turbo", "zlib", "mingw-w64-runtime",
                     "gcc-runtime"):
            self.assertIn(b"copyright", (PACKAGE / f"licences/{part}.txt").read_bytes().lower(), part)

    def test_the_manuals_links_lead_to_every_page(self):
        pages = {f"{page.stem}.html" for page in (SOURCE / "man").glob("*.[157]")}
        links = {page.name: set(re.findall(r'href="([\w-]+\.html)"', page.read_text()))
                 for page in (PACKAGE / "manual").iterdir()}
        self.assertEqual(links.pop("index.html"), pages)
        self.assertEqual(set(links), pages)
        self.assertIn("pslint-rules.html", links["pslint.html"])
        self.assertLessEqual(set().union(*links.values()), pages)


class Paths(ServerTest):
    def paths(self, *arguments):
        return [finding["path"] for finding in self.lint("--no-assets", *arguments, status=1)["findings"]]

    def test_backslashes_drives_and_any_script(self):
        name = "my mod/огонь 火🔥.xml"
        whole = as_seen(self.write(name, COMMA))
        for given, shown in ((name, name), ("my mod/", name), (whole, whole)):
            self.assertEqual(self.paths(given.replace("/", "\\")), [shown])
        self.write(name, UNIT)
        self.tool("psconv", name, "--no-copy-assets", "-o", as_seen(self.folder / "вывод/火.txt").replace("/", "\\"))
        self.assertEqual(self.files("вывод"), ["火.txt"])

    def test_wildcards(self):
        for name in ("fx/a.xml", "fx/b.XML", "fx/long.xml", "other/c.xml"):
            self.write(name, COMMA)
        self.assertEqual(self.paths("fx\\*.xml"), ["fx/a.xml", "fx/b.XML", "fx/long.xml"])
        self.assertEqual(self.paths("*\\?.xml"), ["fx/a.xml", "fx/b.XML", "other/c.xml"])
        self.assertIn("*.psys", self.tool("pslint", "*.psys", status=2).err)

    def test_wrong_case_is_found_and_mended(self):
        self.texture("images/spark.bmp")
        self.write("a.xml", changed(UNIT, "spark.bmp", "Images/Spark.bmp"))
        self.assertEqual([finding["rule"] for finding in self.lint("a.xml")["findings"]], ["wrong-case"])
        self.tool("pslint", "--strict", "--fix", "a.xml")
        self.assertEqual(self.read("a.xml"), changed(UNIT, "spark.bmp", "images/spark.bmp"))

    def test_line_ends_pass_through_unchanged(self):
        for end in ("\n", "\r\n"):
            run = self.tool("pslint", "--no-assets", "--fix", "-", stdin=COMMA.replace("\n", end))
            self.assertEqual(run.out, UNIT.replace("\n", end))

    def test_a_drive_as_editors_spell_it(self):
        client = self.server()
        self.texture("spark.bmp")
        for drive in ("Z:", "z:", "z%3A"):
            uri = client.uri("a.xml").replace("Z:", drive, 1)
            client.open(uri, COMMA)
            self.assertEqual(client.rules(uri), ["invalid-number"])
            client.tell("didClose", uri)
