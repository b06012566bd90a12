"""What a browser would send for a form that nobody has touched."""

from html.parser import HTMLParser


class Fields(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self.select = ""

    def handle_starttag(self, tag: str, attributes: list) -> None:
        found = dict(attributes)
        name, value = found.get("name"), found.get("value")
        if tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in found or self.select not in self.values):
            self.values[self.select] = value or ""
        elif tag == "input" and name:
            if found.get("type") not in ("checkbox", "radio"):
                self.values[name] = value or ""
            elif "checked" in found:
                self.values[name] = value or "on"


def fields_in(html: str) -> dict[str, str]:
    fields = Fields()
    fields.feed(html)
    return fields.values
