"""Builds G3D models. As a script, it puts one of each version in a folder, for the fuzzer to start from."""

import struct
import sys
from pathlib import Path

# A square that faces +z. Its texture stands upright on it.
SQUARE = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
UVS = [(0, 0), (1, 0), (1, 1), (0, 1)]
TWO_SIDED, GLOWS = 2, 8


def floats(rows):
    return b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)


def mesh(version=4, textures=(), corners=SQUARE, indices=(0, 1, 2, 0, 2, 3), frames=1, properties=0):
    """`textures` are in the order diffuse, specular, normal. Each later frame lies 1 further along x."""
    names = [struct.pack("64s", name.encode()) for name in textures]
    body = b"".join(floats((x + frame, y, z) for x, y, z in corners) for frame in range(frames))
    body += floats([(0, 0, 1)] * len(corners) * frames) + (floats(UVS[:len(corners)]) if textures else b"")
    if version == 4:
        head = struct.pack("<64s3I8f", b"mesh", frames, len(corners), len(indices), *[1] * 8)
        head += struct.pack("<2I", properties, (1 << len(names)) - 1) + b"".join(names)
    else:
        head = struct.pack("<6I", frames, frames, 1, 1, len(corners), len(indices))
        name = b"".join(names[:1])
        if version == 2:
            head += struct.pack("<B2x64sx", bool(name), name)
        else:
            head += struct.pack("<I64s", properties | (not name), name)
        body += floats([(1, 1, 1, 1)])
    return head + body + struct.pack(f"<{len(indices)}I", *indices)


def model(*meshes, version=4):
    return b"G3D" + struct.pack("<BHx" if version == 4 else "<BI", version, len(meshes)) + b"".join(meshes)


if __name__ == "__main__":
    for each in (2, 3, 4):
        seed = model(mesh(each, ["a.tga"], frames=2), mesh(each), version=each)
        Path(sys.argv[1], f"version-{each}.g3d").write_bytes(seed)
