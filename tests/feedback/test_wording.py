import re
from string import Formatter

import pytest

from grader.feedback.class_page import render_class_page
from grader.feedback.report import render_report
from grader.feedback.sheet_page import render_sheet
from grader.files.bundled import TEMPLATES
from grader.language import catalogue, languages
from tests.feedback.examples import GERMAN, flawed
from tests.feedback.reading import Page


def sentences(language):
    return {key: text for key, text in catalogue(language).sentences.items() if key.startswith("feedback.")}


@pytest.mark.parametrize("language", languages())
def test_every_language_has_every_sentence_with_the_same_gaps(language):
    def gaps(language):
        parse = Formatter().parse
        return {key: {gap for _, gap, _, _ in parse(text) if gap} for key, text in sentences(language).items()}

    assert gaps(language) == gaps("en")


def test_no_template_has_words_of_its_own():
    not_prose = {"Python", "grader", "check", "script", "src"}
    for template in TEMPLATES.glob("*.html"):
        text = Page(re.sub(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "", template.read_text("utf-8"))).text
        assert set(re.findall("[A-Za-z]{2,}", text)) <= not_prose, template.name


def test_german_pages_use_no_english_sentence():
    result = flawed(penalty=1, late_seconds=60, output="1")
    pages = (
        render_report(result, GERMAN),
        render_sheet(GERMAN),
        render_class_page(GERMAN, [result] * 6, [], str),
    )
    for html in pages:
        assert Page(html).all("html") == [{"lang": "de"}]
        text = Page(html).text
        assert [english for english in sentences("en").values() if " " in english and english in text] == []
