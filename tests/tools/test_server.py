"""pslint --server: the protocol, findings and code actions."""

from lsp import ServerTest, covered
from support import UNIT, changed


class Findings(ServerTest):
    def test_the_unsaved_text_is_checked(self):
        client = self.server("--no-assets")
        client.open("new.xml", UNIT)
        self.assertEqual(client.found("new.xml"), [])
        text = changed(UNIT, "<size ", "<!-- é😀 --> <sise ")
        client.change("new.xml", text)
        self.assertIn("sise", [covered(text, finding["range"]) for finding in client.found("new.xml")])
        self.assertEqual(self.files(), [])
