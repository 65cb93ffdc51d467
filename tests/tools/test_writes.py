"""What a run of psconv may write over."""

from support import UNIT, ToolTest


class Writes(ToolTest):
    def test_force_normalizes_a_file_onto_itself(self):
        self.texture("spark.bmp")
        self.write("a.xml", UNIT.replace("<size ", "<size    "))
        self.tool("psconv", "a.xml", "-o", "a.xml", status=2)
        self.tool("psconv", "a.xml", "-o", "a.xml", "--force")
        self.assertEqual(self.read("a.xml"), self.convert(UNIT, "glest", "--no-assets"))
