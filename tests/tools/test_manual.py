"""The manual, the README and the other generated files say what the tools do."""

import os
import re
import shutil
import subprocess
import sys
import textwrap

from support import BUILD, FORMATS, SANITIZED, SOURCE, ToolTest


def output_of(*command, **options):
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False, **options)
    return run.stdout


class Manual(ToolTest):
    def test_nothing_generated_is_stale(self):
        self.assertEqual(output_of(sys.executable, "-B", SOURCE / "scripts/generators", BUILD / "tools", "--check"), "")

    def test_the_man_pages_are_clean(self):
        self.assertEqual(output_of("mandoc", "-T", "lint", "-W", "warning", *SOURCE.glob("man/*")), "")

    def test_each_format_has_a_page_whose_example_is_clean(self):
        for name, extension in FORMATS.items():
            example = re.search(r"(?s)\.SH EXAMPLES\n\.EX\n(.*?)\.EE", (SOURCE / f"man/pskit-{name}.5").read_text())[1]
            self.tool("pslint", "--strict", "--no-assets", self.write("example" + extension, example.replace("\\-", "-")))

    def test_the_readme_shows_real_output(self):
        shutil.copytree(SOURCE / "examples", self.folder / "examples")
        shutil.copytree(SOURCE / "docs/broken", self.folder / "docs/broken")
        variables = os.environ | {"PATH": f"{BUILD}/tools:{os.environ['PATH']}"}
        examples = re.findall(r"(?s)```console\n(.*?)```", (SOURCE / "README.md").read_text(encoding="utf-8"))
        self.assertGreater(len(examples), 2)
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(examples)):
            pattern = re.escape(shown).replace(re.escape("...\n"), "(?s:.*)")
            self.assertRegex(output_of("sh", "-c", command, cwd=self.folder, env=variables), f"^{pattern}$")

    def test_completion(self):
        script = textwrap.dedent(f"""
            . {SOURCE}/completion/pskit.bash
            try() {{ COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _pskit "$1"; echo "${{COMPREPLY[*]}}"; }}
            try pslint --unsa; try pslint --format s; try psconv --to = ps; try pslint --explain time; try psdump fi""")
        self.assertEqual(output_of("bash", "-c", script), "--unsafe-fixes\nshort sarif\npsys psjson\ntime-range\n\n")

    def test_the_library_exports_only_its_header(self):
        declared = set(re.findall(r"(?m)^PSK_API [^(]*?(\w+)\(", (SOURCE / "lib/include/pskit.h").read_text()))
        exported = set(output_of("nm", "--dynamic", "--defined-only", "--just-symbols", BUILD / "lib/libpskit.so").split())
        self.assertEqual({name for name in exported if not (SANITIZED and name.startswith("_"))}, declared)
