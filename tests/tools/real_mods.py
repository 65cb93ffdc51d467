"""Editing a copy of a real mod, and telling what its units play."""

import hashlib
import json
import re
import shutil
import struct

from support import ToolTest


def digest(content):
    return hashlib.sha256(content).hexdigest()


class ModTest(ToolTest):
    def copy_mod(self, source, name="mod", keep_links=False):
        """The copy can be written to, even if the source cannot."""
        copy = shutil.copytree(source, self.folder / name, symlinks=keep_links, copy_function=shutil.copyfile)
        for folder in [copy, *copy.rglob("*/")]:
            if not folder.is_symlink():
                folder.chmod(0o755)
        return copy

    def model(self, path):
        """A binary glTF, with each image's bytes in place of its name."""
        content = path.read_bytes()
        end = 20 + struct.unpack_from("<I", content, 12)[0]
        scene = json.loads(content[20:end])
        images = [digest((path.parent / image["uri"]).read_bytes()) for image in scene.get("images", [])]
        return [scene.get("materials"), scene["accessors"], images, digest(content[end:])]

    def with_assets(self, value, folder, key=None):
        if isinstance(value, dict):
            return {name: self.with_assets(item, folder, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self.with_assets(item, folder, key) for item in value]
        if value and key == "texture":
            return digest((folder / value).read_bytes())
        return self.model(folder / value) if value and key == "model" else value

    def plays(self, mod):
        """The manifest's owners. In place of each file's name stands its resolved effect, with its images' bytes."""
        out = self.folder / "played"
        self.tool("psconv", mod, "--to", "json", "--resolve", "-o", out)
        owners = json.loads((out / "effects.manifest.json").read_text())["owners"]
        for entry in (entry for owner in owners for entry in owner["effects"]):
            file = out / entry["file"]
            entry["file"] = self.with_assets(json.loads(file.read_text()), file.parent)
        shutil.rmtree(out)
        return owners

    def assert_plays(self, mod, expected):
        owners = self.plays(mod)
        self.assertEqual([owner["name"] for owner in owners], [owner["name"] for owner in expected])
        for owner, old in zip(owners, expected):
            self.assertEqual(owner, old)

    def move_some(self, mod, count=4):
        """Moves effects and textures from all over, by turns to a new folder in their own and in the faction's."""
        def is_plain(path):
            return path.is_file() and path.resolve() == path and path not in link_targets

        def spread(paths):
            paths = [path for path in sorted(paths) if is_plain(path)]
            self.assertTrue(paths)
            return paths[::max(1, len(paths) // count)][:count]

        link_targets = {path.resolve() for path in mod.rglob("*") if path.is_symlink()}
        effects = [path for path in mod.rglob("*.xml") if b"particle-system>" in path.read_bytes()]
        textures = {(path.parent / name.decode()).resolve() for path in effects
                    for name in re.findall(rb'<texture[^>]* path="([^"]*)"', path.read_bytes())}
        textures = [path for path in textures if path.is_relative_to(mod)]
        for number, old in enumerate(spread(effects) + spread(textures)):
            faction = next((folder.parent for folder in old.parents if folder.name == "units"), old.parent)
            self.tool("psedit", "move", old, (old.parent if number % 2 else faction) / f"moved/{number}_{old.name}")
            self.assertFalse(old.exists())
