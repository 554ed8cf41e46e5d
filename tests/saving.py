"""The ways in which editors and systems change a text without changing what it says."""

AS_SAVED = {
    "plain": str.encode,
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "Windows-1252": lambda text: ("Caf\xe9\n" + text.replace(" ", "\xa0")).encode("cp1252"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "title": lambda text: ("Test 1 of the final\n\n" + text).encode(),
    "comment": lambda text: ("# saved by a tool, 1 0 1\n" + text).encode(),
    "Markdown fence": lambda text: f"```text\n{text}\n```\n".encode(),
}
