"""The manual, the README and the other generated files say what the tools do."""

import os
import re
import shutil
import subprocess
import sys
import textwrap

from man_pages import examples_in
from support import BUILD, EXAMPLES, FORMATS, SANITIZED, SOURCE, ToolTest


def output_of(*command, **options):
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False, **options)
    return run.stdout


def declarations():
    headers = "".join(path.read_text() for path in SOURCE.glob("lib/include/*.h"))
    return re.findall(r"(?m)^PSK_API ([^;]*;)", headers)


def exported_functions():
    names = output_of("nm", "--dynamic", "--defined-only", "--just-symbols", BUILD / "lib/libpskit.so").split()
    return {name for name in names if not (SANITIZED and name.startswith("_"))}


class Manual(ToolTest):
    def test_nothing_generated_is_stale(self):
        self.assertEqual(output_of(sys.executable, "-B", SOURCE / "scripts/generators", BUILD / "tools", "--check"), "")

    def test_the_man_pages_are_clean(self):
        self.assertEqual(output_of("mandoc", "-T", "lint", "-W", "warning", *SOURCE.glob("man/*")), "")

    def test_each_format_has_a_page_whose_example_is_clean(self):
        for name, extension in FORMATS.items():
            page, place = ("cocos", 1) if name == "pex" else (name, 0)
            example = examples_in(SOURCE / f"man/pskit-{page}.5")[place]
            self.tool("pslint", "--strict", "--no-assets", self.write("example" + extension, example))

    def test_completion(self):
        script = textwrap.dedent(f"""
            . {SOURCE}/completion/pskit.bash
            try() {{ COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _pskit "$1"; echo "${{COMPREPLY[*]}}"; }}
            try pslint --unsa; try pslint --format s; try psconv --to = ps; try pslint --explain time; try psdump fi
            try psedit m; try psedit format --ch""")
        self.assertEqual(output_of("bash", "-c", script),
                         "--unsafe-fixes\nshort sarif\npsys psjson\ntime-range\n\nmove merge\n--check\n")

    def test_the_library_exports_only_its_header(self):
        declared = {re.search(r"(\w+)\(", text)[1] for text in declarations()}
        self.assertEqual(exported_functions(), declared)

    def test_the_librarys_page_declares_each_function_as_the_header_does(self):
        header = declarations()
        pages = "".join(path.read_text().split(".SH EXAMPLES")[0] for path in SOURCE.glob("man/*.3"))
        page = re.findall(r"(?m)^\w[^;(\n]*psk_\w+\([^;]*;", pages)
        self.assertEqual({" ".join(text.split()) for text in page}, {" ".join(text.split()) for text in header})
        self.assertEqual({re.search(r"(\w+)\(", text)[1] for text in page}, exported_functions())

    def compile(self, compiler, *arguments):
        flags = ["-Wall", "-Wextra", "-Werror", "-pedantic", f"-I{SOURCE}/lib/include"]
        self.assertEqual(output_of(compiler, *flags, *arguments, cwd=self.folder), "")

    def test_the_header_is_c99_and_cpp(self):
        program = self.write("program.c", "#include <pskit.h>\nint main(void) { return !psk_version(); }\n")
        self.compile("cc", "-std=c99", "-fsyntax-only", program)
        self.compile("c++", "-std=c++11", "-fsyntax-only", "-x", "c++", program)

    def test_the_examples_of_the_librarys_pages_run(self):
        shutil.copytree(EXAMPLES / "glest", self.folder, dirs_exist_ok=True)
        flags = [f"-fsanitize={os.environ['PSKIT_SANITIZER']}"] if SANITIZED else []
        for page, output in (("pskit", r"^(\S+bmp at( \S+){3}\n){20,}$"),
                             ("pskit-convert", r"^campfire\.tscn: [1-9]\d+ bytes\n"),
                             ("pskit-draw", r"^fire\.gif: [1-9]\d+ bytes\n$"),
                             ("pskit-edit", r'<energy-max value="80"'),
                             ("pskit-play", r"^[1-9]\d particles\n$")):
            *commands, program = examples_in(SOURCE / f"man/{page}.3")
            for command in commands:
                self.tool(*command.split())
            self.write("game.c", program)
            self.compile("cc", "-std=c99", "game.c", f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lpskit", *flags)
            self.assertRegex(output_of(self.folder / "a.out", cwd=self.folder), output)


class ExamplePrograms(ToolTest):
    def example(self, name, *arguments, **options):
        return self.tool(f"../examples/library/{name}", *arguments, **options)

    def test_play_prints_the_emitters_and_their_particles(self):
        out = self.example("play", EXAMPLES / "glest/campfire.xml").out
        self.assertRegex(out, r"emitter 0: campfire\.xml, .*blend additive, texture /.*/puff\.bmp\n")
        self.assertRegex(out, r"emitter 1: embers\.xml, ")
        rows = [line.split() for line in out.splitlines() if re.match(r" *\d", line)]
        self.assertEqual({row[1] for row in rows if int(row[2]) > 0}, {"0", "1"})

    def test_play_takes_each_example(self):
        for path in (path for extension in FORMATS.values() for path in EXAMPLES.glob(f"*/*{extension}")):
            if path.parent.name in ("cocos", "empeld", "gamecrom", "glest", "pex", "pixi", "psjson", "txt"):
                self.assertRegex(self.example("play", path).out, r"(?m)^ *\d+\.\d+ +\d+ +[1-9]", path)

    def test_play_says_what_is_wrong(self):
        self.assertIn("usage", self.example("play", status=2).err)
        self.assertIn("absent.xml", self.example("play", "absent.xml", status=1).err)
        run = self.example("play", SOURCE / "tests/cases/megaglest/number-word.xml", status=1)
        self.assertIn("number-word.xml:8:15: ", run.err)
        self.assertEqual(run.out, "")

    def test_convert(self):
        self.assertIn("particleData", self.example("convert", EXAMPLES / "glest/frost_burst.xml").out)
