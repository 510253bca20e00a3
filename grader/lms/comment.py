"""The grade as the LMS counts it, and the short comment beside it."""

import re
from functools import cache

from grader.language import catalogue, languages
from grader.marking.result import Result

REPORT = "grader-report"  # the start of the report's file name, which no person's file is likely to have


def scaled(result: Result, maximum: float, decimals: int = 4) -> float:
    return round(result.score / result.max_score * maximum, decimals) if result.max_score else 0.0


def number(value: float) -> str:
    """With a point and no exponent: Moodle reads 7,5 as 7."""
    return f"{value:.5f}".rstrip("0").rstrip(".")


def comment_on(result: Result, maximum: float, language: str, *, with_report: bool = True) -> str:
    say = catalogue(language)
    sentences = [say("lms.score", score=say.number(result.score), maximum=say.number(result.max_score))]
    if result.penalty:
        sentences.append(say("lms.penalty", penalty=say.number(result.penalty)))
    if maximum != result.max_score:
        grade = say.number(scaled(result, maximum, 2))
        sentences.append(say("lms.scaled", grade=grade, maximum=say.number(maximum)))
    if with_report:
        sentences.append(say("lms.report"))
    return " ".join(sentences)


def without_ours(text: str) -> str:
    """What people wrote, even in the middle of our paragraph."""
    return re.sub(r"<p>\s*</p>", "", _sentences("score", "penalty", "scaled", "report").sub("", text)).strip()


def tells_of_penalty(text: str) -> bool:
    return bool(_sentences("penalty").search(text))


@cache
def _sentences(*keys: str) -> re.Pattern[str]:
    sentences = [catalogue(code).sentences[f"lms.{key}"] for code in languages() for key in keys]
    patterns = [r"\d+(?:[.,]\d+)?".join(map(re.escape, re.split(r"\{\w+\}", s))) for s in sentences]
    return re.compile(f"(?:{'|'.join(patterns)}) ?")
