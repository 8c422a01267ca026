"""JUnit XML, for GitLab and Jenkins: a test for each case."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from twentyone.report.recorded import recorded_score
from twentyone.report.text.per_case import case_summary, explain_case, why_no_score
from twentyone.report.text.terminal import format_result
from twentyone.result import Result
from twentyone.text import one_line, printable


def format_junit(result: Result) -> str:
    root = Element("testsuites", name="twentyone")
    suite = _add(root, "testsuite", name=result["id"])
    properties = _add(suite, "properties")
    score = "" if recorded_score(result) is None else f"{result['score']:g}"
    facts = {"verdict": result["verdict"], "score": score, "max_score": f"{result['max_score']:g}"}
    for name, value in facts.items():
        _add(properties, "property", name=name, value=value)
    for case in result["cases"]:
        # GitLab drops a second test of one name, and hidden cases are renamed.
        group = "twentyone.hidden" if case["hidden"] else "twentyone.cases"
        test = _add(suite, "testcase", classname=group, name=case["name"], time="0")
        if case["verdict"] == "error":
            _add(test, "skipped", message=case_summary(case))
        elif case["verdict"] != "pass":
            outcome = "skipped" if case["advisory"] else "failure"
            _add(test, outcome, explain_case(result, case), message=case_summary(case))
    if result["score"] is None:
        test = _add(suite, "testcase", classname="twentyone.grader", name="score", time="0")
        _add(test, "error", why_no_score(result), message="a fault of the grader")
    _add(suite, "system-out", format_result(result))
    counted = {"tests": ".", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for attribute, child in counted.items():
        for element in (root, suite):
            element.set(attribute, str(len(suite.findall(f"testcase/{child}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    """ElementTree writes characters that XML forbids, so all text passes through here."""
    element = SubElement(parent, tag, {key: one_line(value) for key, value in attributes.items()})
    element.text = printable(text)
    return element
