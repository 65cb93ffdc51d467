"""The library as a part of someone else's program and build."""

import os
import subprocess
import unittest

from support import BUILD, EXAMPLES, SANITIZED, SOURCE, SWEEPS, ToolTest

INCLUDE = f"-I{SOURCE}/lib/include"
OPENS_A_FILE = """
#include <pskit.h>
int main(int count, char **arguments) { return count != 2 || psk_error_code(psk_open(arguments[1], NULL)); }
"""
# Its blocks start after a mark, so one that libxml2 took before xmlMemSetup() is noticed.
HOST_OF_LIBXML2 = r"""
#include <libxml/parser.h>
#include <pskit.h>
#include <stdlib.h>
#include <string.h>

enum { HEAD = 16 };
static const char mark[HEAD] = "the host's own";
static int taken;

static char *start_of(void *block)
{
    if (memcmp((char *)block - HEAD, mark, HEAD) != 0)
        abort();
    return (char *)block - HEAD;
}
static void *resize(void *block, size_t size)
{
    taken++;
    return (char *)memcpy(realloc(block ? start_of(block) : NULL, HEAD + size), mark, HEAD) + HEAD;
}
static void *take(size_t size) { return resize(NULL, size); }
static void give_back(void *block) { free(block ? start_of(block) : NULL); }
static char *copy(const char *text) { return strcpy(take(strlen(text) + 1), text); }

int main(int count, char **arguments)
{
    xmlMemSetup(give_back, take, resize, copy);

    psk_file *file = psk_open(arguments[count - 1], NULL);
    int failed = psk_error(file) || !taken;

    psk_close(file);
    xmlFreeDoc(xmlReadMemory("<a/>", 4, NULL, NULL, 0));
    xmlCleanupParser();
    return failed;
}
"""
GAME = """
project('game', 'c')
executable('game', 'game.c', dependencies: dependency('pskit'))
"""


class Embedding(ToolTest):
    def run_well(self, *command):
        run = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, 0, run.stdout[-2000:] + run.stderr[-2000:])
        return run.stdout

    def test_a_host_may_give_libxml2_its_own_allocator(self):
        flags = self.run_well("pkg-config", "--cflags", "--libs", "libxml-2.0").split()
        flags += [f"-fsanitize={os.environ['PSKIT_SANITIZER']}"] if SANITIZED else []
        self.run_well("cc", self.write("host.c", HOST_OF_LIBXML2), INCLUDE, f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib",
                      "-lpskit", *flags)
        self.run_well(self.folder / "a.out", EXAMPLES / "glest/campfire.xml")

    def test_the_headers_ask_no_gnu_extension_of_msvc(self):
        self.write("game.c", OPENS_A_FILE)
        as_msvc = ["-ffreestanding", "-U__GNUC__", "-D_MSC_VER=1930", "-D_WIN32"]
        text = self.run_well("cc", "-E", *as_msvc, INCLUDE, "game.c")
        ours = "".join(part for part in text.split("\n# ") if "/pskit" in part.partition("\n")[0])
        self.assertIn("psk_open(", ours)
        self.assertNotRegex(ours, r"__attribute__|__typeof__|__extension__")

    @unittest.skipUnless(SWEEPS, "it is slow, and PSKIT_SWEEPS is not set")
    def test_a_meson_project_falls_back_to_it(self):
        if SANITIZED:
            self.skipTest("it is a build of its own, with no sanitizer")
        self.write("game.c", OPENS_A_FILE)
        self.write("meson.build", GAME)
        (self.folder / "subprojects").mkdir()
        (self.folder / "subprojects/pskit").symlink_to(SOURCE)
        self.run_well("meson", "setup", "build", "--buildtype=plain")
        self.run_well("ninja", "-C", "build")
        self.run_well(self.folder / "build/game", EXAMPLES / "glest/campfire.xml")
