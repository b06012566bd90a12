"""Filling in a page's form as a browser would: every field that it renders is sent back."""

from lxml import etree

HTMX = {"HX-Request": "true", "Woundbook-Screen": "board"}


def elements_in(html, *tags):
    return etree.HTML(f"<body>{html}").iter(*tags)


def value_of(control):
    """Returns what an input, a list or a text area sends, or None if it sends nothing."""
    if control.tag == "textarea":
        return (control.text or "").removeprefix("\n")
    if control.tag == "select":
        options = control.xpath(".//option[@selected]/@value") or control.xpath(".//option/@value")[:1]
        return str(options[-1]) if options else None
    if "checked" in control.attrib:
        return control.get("value", "on")
    return None if control.get("type") in ("checkbox", "radio") else control.get("value", "")


class Form:
    def __init__(self, client, response):
        assert response.status_code == 200
        self.client, self.response, self.html = client, response, response.content.decode()
        self.url, self.values, self.buttons = None, {}, {}
        # The values of the buttons that answer checks.
        self.answers = []
        for element in elements_in(self.html, "form", "button", "input", "select", "textarea"):
            name = element.get("name")
            if element.tag == "form":
                self.url = element.attrib["action"]
            elif name == "answer":
                self.answers.append(element.attrib["value"])
            elif element.tag == "button":
                self.buttons |= {name: element.attrib["value"]} if name else {}
            elif (value := value_of(element)) is not None:
                self.values.setdefault(name, []).append(value)

    @classmethod
    def at(cls, client, url):
        return cls(client, client.get(url, headers=HTMX))

    def send(self, button=None, **typed):
        """False unticks a box."""
        values = {name: value for name, value in (self.values | typed).items() if value is not False}
        pressed = {button: self.buttons[button]} if button else {}
        return Form(self.client, self.client.post(self.url, values | pressed, headers=HTMX))

    def answer(self, words):
        """Presses that button of the first open check."""
        return self.send(answer=next(each for each in self.answers if each.partition(" ")[2] == words))

    @property
    def checks(self):
        return [question.label for question, _ in self.response.context["form"].questions.open_checks]

    @property
    def is_done(self):
        return "Woundbook-Done" in self.response

    @property
    def errors(self):
        return self.response.context["form"].errors


def tap(client, game, path):
    url = f"/c/{game.campaign.id}/do/{path}"
    return Form(client, client.post(url, {"tap": "on", "key": "once"}, headers=HTMX))
