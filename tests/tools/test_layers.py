"""The source keeps to its layers, as docs/architecture.md has them."""

import re
import unittest

from support import SOURCE

# From the bottom up.
LAYERS = ["base", "fs", "diag", "syntax", "assets", "model", "sim", "lower", "shared", "formats", "convert", "render",
          "compare", "edit", "project", "api", "play", "tools"]
# Public headers that lower layers share with callers. The rest belong to api.
SHARED_HEADERS = {"pskit-types.h": "base", "pskit-files.h": "fs"}
# The language server, and a tool that only the build uses.
DEEP_TOOLS = ("tools/pslint/server/", "tools/tables/")
SYSTEM_FOLDERS = ("fs/", "tools/common/posix/", "tools/common/wasm/", "tools/common/windows/")
PORTABLE_HEADERS = """assert ctype errno float inttypes limits math setjmp stdalign stdarg stdatomic stdbool stddef
    stdint stdio stdlib string strings getopt jansson png jpeglib gif_lib zlib""".split()


def sources():
    """Each file's path below lib/, or from the top for a tool, with its text."""
    for top in ("lib", "tools"):
        for path in sorted((SOURCE / top).rglob("*.[ch]")):
            name = path.relative_to(SOURCE).as_posix()
            if not name.startswith("lib/include/"):
                yield name.removeprefix("lib/"), path.read_text()


def layer_of(header):
    folder = SHARED_HEADERS.get(header, "api") if header.startswith("pskit") else header.split("/")[0]
    return LAYERS.index("tools" if (SOURCE / "tools" / folder).is_dir() else folder)


def is_open_to(tool_file, header):
    own = tool_file.split("/")[1]
    return header == "pskit.h" or (header.split("/")[0] in ("base", "common", own)
                                   and not f"tools/{header}".startswith(DEEP_TOOLS))


def include_faults(name, text):
    for bracket, header in re.findall(r'(?m)^\s*#\s*include\s*([<"])(.+?)[>"]', text):
        if bracket == "<" and not header.startswith("pskit"):
            portable = header.removesuffix(".h") in PORTABLE_HEADERS or header.startswith("libxml/")
            if not portable and not name.startswith(SYSTEM_FOLDERS):
                yield f"{name} includes the system's {header}"
        elif name.startswith("tools/"):
            if not name.startswith(DEEP_TOOLS) and not is_open_to(name, header):
                yield f"{name} includes {header}, which is not public"
        elif layer_of(header) > layer_of(name):
            yield f"{name} includes {header}, which is above it"
        elif name.startswith("play/") and header == "formats/psjson/read.h":
            continue
        elif header.startswith("formats/") and name.split("/")[:2] != header.split("/")[:2]:
            yield f"{name} includes {header}, which is one format's own"


class Layers(unittest.TestCase):
    def test_includes_point_only_downwards(self):
        self.assertEqual([fault for name, text in sources() for fault in include_faults(name, text)], [])

    def test_each_kind_of_wrong_include_is_seen(self):
        for name, header in [("shared/a.c", '"convert/load.h"'), ("base/a.c", "<pskit.h>"),
                             ("tools/a/b.c", "<unistd.h>"), ("formats/txt/a.c", '"formats/glest/glest.h"'),
                             ("project/a.c", '"formats/glest/glest.h"'), ("base/a.c", "<unistd.h>"),
                             ("base/a.c", '"fs/path.h"'), ("project/a.c", '"pskit-lint.h"'),
                             ("tools/common/a.c", '"fs/path.h"'), ("tools/common/a.c", "<unistd.h>"),
                             ("tools/common/posix/a.c", '"fs/path.h"'), ("tools/psview/a.c", '"psconv/psconv.h"'),
                             ("tools/pslint/a.c", '"pslint/server/server.h"')]:
            self.assertEqual(len(list(include_faults(name, f"#include {header}\n"))), 1, name)

    def test_only_the_platform_tests_for_a_system(self):
        tested = {(name, line) for name, text in sources() if not name.startswith(SYSTEM_FOLDERS)
                  for line in re.findall(r"(?m)^\s*#\s*(?:if|elif).*", text)}
        self.assertEqual(tested, {("base/arena.c", "#ifndef PSK_CHUNK_SIZE"), ("model/curve.h", "#ifndef PSK_HOT"),
                                  ("base/printf.h", "#if defined(_WIN32) && !defined(__clang__)"),
                                  ("model/field.h", "#ifdef PSK_PLAY_ONLY"),
                                  ("model/field.h", "#ifndef PSK_PLAY_ONLY")})

    def test_shared_code_knows_no_format(self):
        """Engines have names in the model, since psjson and the options state them."""
        shared = ("shared/", "convert/", "project/", "sim/", "base/", "fs/", "diag/", "syntax/", "lower/")
        for name, text in sources():
            if name.startswith(shared) and name != "diag/rules.c":
                code = re.sub(r"(?s)/\*.*?\*/", "", text)
                self.assertNotRegex(code, r"(?i)glest|psk_gae|techtree\w|tileset|faction|\.xml", name)
