"""The class report and the feedback pages, in a real browser."""

import copy

import pytest

import twentyone
from support import SUBMISSIONS, write
from twentyone.report.annotated_source import annotated
from twentyone.report.html.class_report import class_report
from twentyone.report.html.feedback import feedback_page
from twentyone.report.plain_feedback import comment_html

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

HOSTILE = "</script><!--<img src=x onerror=alert(1)>\"'&amp;\x1b[2J\u202e\u2028\ud800"
SPELT_OUT = "</script><!--<img src=x onerror=alert(1)>\"'&amp;\\x1b[2J\\u202e\\u2028\\ud800"
FIXED_CHOICES = ("verdict", "kind", "status", "scoring", "proof")


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page from disk. It must load nothing else, and raise no error or dialog."""
    trouble = []
    listeners = {
        "request": lambda request: request.is_navigation_request() or trouble.append(request.url),
        "console": lambda message: trouble.append(message.text),
        "pageerror": lambda error: trouble.append(error),
        "dialog": lambda dialog: (trouble.append(dialog.message), dialog.dismiss()),
    }

    def show(pieces):
        path = tmp_path / "page.html"
        path.write_text("".join(pieces), "utf-8")
        tab.goto(path.as_uri())
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield show
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not trouble


@pytest.fixture(scope="module")
def faulty():
    return twentyone.check(SUBMISSIONS / "python-five-faults", show_hidden=True)


def submission(result, id, name="", **changes):
    student = {"name": name, "lms_id": id, "username": f"user{id}", "sid": "", "email": ""}
    extra = {"students": [student], "submitted_at": None, "late": False, "attempts": 1}
    return {**copy.deepcopy(result), "id": id, "feedback": f"feedback/{id}.html", **extra} | changes


def summary(causes=(), **changes):
    lists = {"policy": [], "unmatched": [], "left_for_instructor": [], "changes": []}
    causes = [
        {"code": each["code"], "rule": each["rule"], "message": each["message"], "count": count}
        for each, count in causes
    ]
    head = {"schema": 1, "assignment": "Blackjack", "layout": "canvas", "causes": causes}
    return head | lists | changes


def poisoned(value):
    """Every piece of free text, made hostile."""
    if isinstance(value, dict):
        return {key: v if key in FIXED_CHOICES else poisoned(v) for key, v in value.items()}
    if isinstance(value, list):
        return [poisoned(each) for each in value]
    return HOSTILE if isinstance(value, str) else value


@pytest.fixture
def report(show, faulty):
    first, second, *_ = faulty["findings"]
    late = {"kind": "late", "points": -10, "reason": "1 day late."}
    review = [{"code": "harness-error", "message": "The grader failed."}]
    results = [
        submission(faulty, "10", "Student Ç", adjustments=[late], late=True, score=64),
        submission(faulty, "9", "Student A", findings=[], verdict="pass", score=100),
        submission(faulty, "11", "Student B", findings=[first], score=9.5),
        submission(faulty, "12", "Student D", findings=[], verdict="error", score=None),
    ]
    results[0]["cases"][0]["hidden"] = True
    results[3]["review"] = review
    about = summary(
        [(first, 2), (second, 1)],
        policy=["White space is ignored."],
        unmatched=["stray.txt matches nobody."],
        left_for_instructor=["Student D has no score."],
        changes=[{"id": "10", "before": None, "after": 64, "reasons": ["It was regraded."]}],
    )
    return show(class_report(about, iter(results)))


def listed(page, within="#rows"):
    names = page.locator(f"{within} tbody th, tbody{within} th").all_inner_texts()
    return "".join(name.removeprefix("Student ") for name in names)


def test_the_overview(report):
    assert report.locator("#figures dd").all_inner_texts() == ["4", "1", "1", "64", "57.8", "1"]
    assert "".join(report.locator("#distribution b").all_inner_texts()) == "10000010001"
    for section, words in {
        "#review": "Student D The grader failed. no score",
        "#adjustments": "White space is ignored. Student Ç 10 points off. 1 day late.",
        "#changes": "Student Ç It was regraded. no score → 64",
        "#unmatched": "stray.txt matches nobody.",
        "#left": "Student D has no score.",
    }.items():
        assert words in " ".join(report.inner_text(section).split())
    assert report.locator("#rows a").first.get_attribute("href") == "./feedback/9.html"


def test_sorting_and_searching(report):
    assert listed(report) == "ABÇD"
    for column, order in [("Score", "DBÇA"), ("Score", "AÇBD"), ("Id", "AÇBD"), ("Id", "DBÇA")]:
        report.locator("#columns").get_by_role("button", name=column).press("Enter")
        assert listed(report) == order
    assert report.inner_text("[aria-sort=descending]") == "Id"
    searches = {"STUDENT c late": "Ç", "user9": "A", "result-wrong": "BÇ", "zz": "", "": "DBÇA"}
    for words, found in searches.items():
        report.fill("#search", words)
        assert listed(report) == found
        assert report.inner_text("#matches") == f"{len(found)} of 4"


def test_a_cause_opens_to_its_students_by_keyboard(report):
    def press(*keys):
        for key in keys:
            report.keyboard.press(key)

    press(*["Tab"] * (report.locator("nav a").count() + 1), "Enter")
    assert listed(report, ".cause[open]") == "ÇB"
    press("Tab", "Enter")
    expect(report.get_by_role("dialog", name="Student Ç")).to_be_visible()
    press("Tab", "Tab", "Enter")
    expect(report.get_by_role("dialog", name="Student B")).to_be_visible()
    press("Escape")
    expect(report.locator(":focus")).to_have_text("Student Ç")
    press("/", "9")
    assert listed(report) == "A"


def test_a_students_detail_is_drawn_when_opened(report, faulty):
    assert report.locator(".finding").count() == 0
    report.locator("#rows").get_by_role("button", name="Student Ç").click()
    messages = [finding["message"] for finding in faulty["findings"]]
    assert report.locator(".finding h4").all_inner_texts() == messages
    first = report.locator(".finding").first
    assert "me >= 21" in first.locator(".source mark").inner_text()
    cells = first.locator("tr.changed", has_text="BLACKJACK").locator("td").all_inner_texts()
    assert cells == ["differs", "BLACKJACK! You win!", "You·exceeded·21! You lose."]
    text = " ".join(report.inner_text("dialog").split())
    for words in ("broken 0/7", "1 day late.", f"{faulty['cases'][0]['name']} hidden"):
        assert words in text


def test_a_large_class_is_small_and_every_student_can_be_reached(show, faulty, monkeypatch):
    one = submission(faulty, "0")
    results = [{**one, "id": str(number)} for number in range(600)]
    about = summary([(faulty["findings"][0], 600)])
    assert len("".join(class_report(about, results))) < 600_000
    monkeypatch.setattr("twentyone.report.html.class_report.REMEMBERED_PARTS", 50)
    page = show(class_report(about, results[:150]))
    page.locator("#submissions").get_by_role("button", name="Show all 150").press("Enter")
    expect(page.locator(":focus")).to_have_text("100")
    page.locator("#rows button").last.click()
    assert page.locator(".finding").count() == len(faulty["findings"])
    assert page.inner_text("#detail-name") == "149"


def test_back_and_reload_keep_the_view(report):
    report.fill("#search", "result-wrong")
    for _ in range(2):
        report.locator("#columns").get_by_role("button", name="Score").click()
    report.locator("#rows").get_by_role("button", name="Student Ç").click()
    report.get_by_role("button", name="Next").click()
    for leave in (report.reload, lambda: (report.goto("about:blank"), report.go_back())):
        leave()
        expect(report.get_by_role("dialog", name="Student B")).to_be_visible()
        assert (listed(report), report.input_value("#search")) == ("ÇB", "result-wrong")
    report.go_back()
    expect(report.get_by_role("dialog")).to_be_hidden()
    report.get_by_role("link", name="Mistakes").click()
    report.reload()
    assert listed(report) == "ÇB"
    for _ in range(4):
        report.go_back()
    expect(report.locator("#search")).to_have_value("")
    assert listed(report) == "ABÇD"


def test_a_student_opened_from_a_mistake_lands_on_it(show, faulty):
    last = faulty["findings"][-1]
    results = [submission(faulty, id, f"Student {id}") for id in "12"]
    page = show(class_report(summary([(last, 2)]), results))
    page.click(".cause summary")
    page.click(".cause button")
    for step in (page.get_by_role("button", name="Next").click, page.reload, None):
        expect(page.get_by_role("heading", name=last["message"])).to_be_in_viewport()
        expect(page.locator("#detail-name")).to_be_in_viewport()
        expect(page.get_by_role("button", name="Close")).to_be_in_viewport()
        step and step()
    assert page.inner_text("#detail-name") == "Student 2"


def test_students_are_found_by_any_name_and_namesakes_told_apart(show, faulty):
    names = {"1": "Løper, Zoë", "2": "Twin, Same", "3": "Twin, Same", "4": "O\u2019Late, Student"}
    results = [
        submission(faulty, id, name, section="Lab 1" if id == "3" else "Lab 3")
        for id, name in names.items()
    ]
    page = show(class_report(summary(), results))
    for words, found in {
        "zoe loper": ["Løper, Zoë"],
        "LØPER,ZOË": ["Løper, Zoë"],
        "o'late": [names["4"]],
        "user2": ["Twin, Same (2)"],
        "lab 1": ["Twin, Same (3)"],
        "same twin": ["Twin, Same (2)", "Twin, Same (3)"],
    }.items():
        page.fill("#search", words)
        assert page.locator("#rows th").all_inner_texts() == found
    page.select_option("#section", "Lab 3")
    page.reload()
    assert page.locator("#rows th").all_inner_texts() == ["Twin, Same (2)"]


def test_a_cause_under_two_rules_is_ranked_once(show, faulty):
    tie, bust = ({**faulty["findings"][0], "rule": rule} for rule in ("tie", "bust"))
    results = [
        submission(faulty, "1", findings=[tie, bust]),
        submission(faulty, "2", findings=[tie]),
    ]
    page = show(class_report(summary([(tie, 2), (bust, 1)]), results))
    assert page.locator(".cause summary > b").all_inner_texts() == ["2"]
    assert page.locator(".cause .tag").all_inner_texts() == ["tie", "bust"]


def test_no_grade_is_never_a_zero(show, tmp_path):
    nothing = twentyone.check(write(tmp_path, {"sent/essay.pdf": "%PDF"}) / "sent")
    result = submission(nothing, "a")
    page = show(class_report(summary([(result["findings"][0], 1)]), [result]))
    assert page.inner_text("#causes") == "No mistakes were found."
    page.click("#rows button")
    for text in (page.inner_text("body"), show(feedback_page(result, "")).inner_text("body")):
        assert "no score" in text and "0/100" not in text and "-100" not in text


def test_adjustments_read_plainly(show, faulty):
    late = {"kind": "late", "points": -96, "reason": "Ten days late."}
    override = {"kind": "override", "points": 81, "reason": "Appeal."}
    result = submission(faulty, "1", adjustments=[late, override], score=85)
    report = show(class_report(summary(), [result]))
    assert report.locator("#adjustments td p").all_inner_texts() == [
        "96 points off. Ten days late.", "Set to 85/100, in place of 4. Appeal.",
    ]  # fmt: skip
    zeroed = [override | {"points": -100}]
    result = submission(faulty, "1", verdict="pass", findings=[], adjustments=zeroed, score=0)
    page = feedback_page(result, "Blackjack")
    assert "Your instructor set this score" in page and "nothing to fix" not in page


@pytest.fixture
def proven(faulty):
    result = submission(faulty, "1", "Student A", complete=True, mended_score=61)
    finding = result["findings"][0]
    finding.update(
        shown_at={"file": finding["file"], "line": 901},
        also=[{"file": "other.py", "line": 902}],
        proof="mended",
        mend="--- a\n+++ b\n@@ -1 +1 @@\n-was_wrong\n+is_right\n",
        advice="Compare the two.",
        mark=[1, 4],
        source=[{"line": finding["line"], "text": "\tabc def"}],
    )
    return result


def test_the_instructor_sees_the_evidence_and_the_mend(show, proven):
    page = show(class_report(summary(), [proven]))
    page.click("#rows button")
    card = page.locator(".finding").first
    assert card.locator("del, ins").all_inner_texts() == ["-was_wrong", "+is_right"]
    assert card.locator(".source u").inner_text() == "abc"
    for words in ("shows at line 901", "other.py:902", "went away", "Compare the two."):
        assert words in card.inner_text()
    assert "earned 61 points" in page.inner_text("dialog")
    assert "list is complete" in page.inner_text("dialog")


def test_the_student_sees_the_evidence_and_never_the_mend(proven):
    proven |= {"manual": [], "comment": "", "gradebook": None}
    (source,) = annotated(proven, "", {proven["entry"]: "pass\n"}).values()
    page = feedback_page(proven, "")
    assert "Compare the two." in page and "Compare the two." in source
    assert "is_right" not in page + source + comment_html(proven, "")


def test_a_granted_mended_score_shows_its_rubric(show, proven):
    charge = {"rule": "build", "description": "", "points": 0, "earned": -20, "status": "broken"}
    proven |= {"verdict": "build-error", "score": 41, "rubric": [charge, *proven["rubric"]]}
    page = show(feedback_page(proven, ""))
    assert "earned 61 points" in page.inner_text("#about")
    assert page.locator("#rubric td.number").first.inner_text() == "-20"
    page = show(class_report(summary(), [proven]))
    page.click("#rows button")
    assert page.locator("dialog td.number").first.inner_text() == "-20"


def test_a_phone_in_the_dark(report, show, faulty):
    def assert_fits_and_is_dark():
        cut_off = report.evaluate("""() => [...document.querySelectorAll("td, th, button, h2")]
            .filter((each) => each.getBoundingClientRect().right > innerWidth)
            .map((each) => each.outerHTML)""")
        assert cut_off == []
        assert report.evaluate("document.documentElement.scrollWidth") <= 390
        expect(report.locator("body")).to_have_css("background-color", "rgb(20, 24, 29)")

    size = report.viewport_size
    report.set_viewport_size({"width": 390, "height": 800})
    report.emulate_media(color_scheme="dark")
    try:
        assert_fits_and_is_dark()
        assert report.locator("#review td p").bounding_box()["width"] > 300
        report.locator("#rows").get_by_role("button", name="Student Ç").click()
        assert_fits_and_is_dark()
        show(feedback_page(submission(faulty, "1"), "Blackjack"))
        assert_fits_and_is_dark()
    finally:
        report.set_viewport_size(size)
        report.emulate_media(color_scheme="light")


def test_an_empty_class(show):
    assert "NaN" not in show(class_report(summary(), [])).inner_text("body")


def assert_only_text(page):
    text = page.evaluate("document.title + document.querySelector('main').textContent")
    text += "".join(page.locator("header, dialog").all_text_contents())
    assert SPELT_OUT in text
    assert not set(text) & set("\x1b\u202e\u2028\ufffd")
    assert page.locator("img").count() == 0


def test_hostile_text_stays_text(show, faulty):
    note = {"code": "", "message": ""}
    adjustment = {"kind": "override", "points": 1, "reason": ""}
    result = submission(faulty, "1", notes=[note], review=[note], adjustments=[adjustment])
    result["findings"][0].update(mend="", advice="", also=[{"file": "", "line": 1}], mark=None)
    result |= {"section": "", "comment": "", "manual": [{"item": "", "points": 1, "earned": 1}]}
    result = poisoned(result) | {"feedback": "javascript:alert(1)#\udcff"}
    change = {"id": "", "before": 1, "after": 2, "reasons": [""]}
    lists = {name: [""] for name in ("policy", "unmatched", "warnings", "uploads", "replaced")}
    about = summary([(result["findings"][0], 1)], changes=[change], **lists)
    page = show(class_report(poisoned(about), [result]))
    page.click(".cause summary")
    page.click(".cause button")
    assert page.inner_text("#detail-name") == SPELT_OUT
    assert page.locator("dialog a").evaluate("link => link.protocol + link.hash") == "file:"
    assert_only_text(page)
    assert_only_text(show(feedback_page(result, HOSTILE)))


def test_feedback_leads_with_the_findings(show, faulty):
    adjustments = [{"kind": "late", "points": -10, "reason": "1 day late."}]
    notes = [{"code": "file-name", "message": "A note."}]
    result = submission(faulty, "1", "Student A", adjustments=adjustments, notes=notes)
    page = show(feedback_page(result, "Blackjack"))
    sections = page.locator("section").evaluate_all("all => all.map(each => each.id)")
    assert sections == ["findings", "rubric", "adjustments", "notes", "cases"]
    finding, card = faulty["findings"][0], page.locator(".finding").first
    for words in (f":{finding['line']}", finding["message"], finding["replay"], "7 points"):
        assert words in card.inner_text()
    assert card.locator("p kbd").all_inner_texts() == finding["inputs"]
    assert "BLACKJACK" in card.locator(".transcript mark").all_inner_texts()
    assert page.locator("script").count() == 0


def test_feedback_holds_nothing_hidden(faulty):
    result = submission(faulty, "1", review=[{"code": "near-copy", "message": HOSTILE}])
    case = poisoned(result["cases"][0]) | {"hidden": True}
    case["difference"]["inputs"] = []
    result["cases"].insert(0, case)
    result["findings"].append(poisoned(result["findings"][0]) | {"hidden": True, "rule": "tie"})
    page = feedback_page(result, "Blackjack")
    assert "onerror" not in page
    assert "near-copy" not in page
    assert "hidden-1" in page
    assert "under the rule tie" in page


def test_feedback_without_a_score_is_no_zero(faulty):
    page = feedback_page(submission(faulty, "1", verdict="error", score=None, findings=[]), "")
    assert "no score" in page
    assert "Rubric" not in page
