"""What a test says about itself, in comments of the form `// key: text` or `# key: text`."""

import re
import shlex
from pathlib import Path

DIAGNOSTICS = ("error", "warning", "note", "remark")
DUMPS = ("dump", "shows", "lacks")
_SETTINGS = ("flags", "with", "args", "env", "modules", "suite")
KEYS = (*DIAGNOSTICS, *DUMPS, *_SETTINGS, "out", "stderr", "exit")


class Annotations:
    def __init__(self, path: Path) -> None:
        opener = "^#" if path.suffix == ".sh" else "//"
        key = "|".join(KEYS)
        pattern = re.compile(rf"{opener} ({key}):(?: (.*?))??(?=\s+// (?:{key}):|$)")
        lines = path.read_text(encoding="utf-8", errors="replace").split("\n")
        self._found = [
            (match[1], number, match[2] or "")
            for number, line in enumerate(lines, 1)
            for match in pattern.finditer(line)
        ]

    def placed(self, key: str) -> list[tuple[int, str]]:
        """The line number and the text of each comment with this key."""
        return [(number, text) for found, number, text in self._found if found == key]

    def texts(self, key: str) -> list[str]:
        return [text for _, text in self.placed(key)]

    def words(self, key: str) -> list[str]:
        return [word for text in self.texts(key) for word in shlex.split(text)]
