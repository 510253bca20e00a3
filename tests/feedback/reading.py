"""A page as a reader meets it, without a browser."""

import re
from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self._pieces = [], []
        self.feed(re.sub(r"(?s)<(style|script)>.*?</\1>", r"<\1></\1>", html))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        self._pieces.append(" " * (tag in ("td", "th", "li", "p", "div", "span", "pre", "bdi")))

    def handle_data(self, data):
        self._pieces.append(data)

    @property
    def text(self):
        return " ".join("".join(self._pieces).split())

    def all(self, tag):
        return [attributes for name, attributes in self.elements if name == tag]


def section(html, id):
    found = re.search(rf'(?s)<section[^>]* id="{id}".*?</section>', html)
    return Page(found[0]) if found else None
