"""Each decision, made in Chromium by mouse and by keyboard alone, reaches the files."""

import re

import pytest

from course_support import unzipped
from review_support import MARKUP, Server, download, graded_class
from support import REFERENCE, twentyone, validate, write

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)


class Mouse:
    def __init__(self, tab):
        self.tab = tab

    def press(self, target, key=None):
        target.click()

    def type(self, field, text, key=None):
        field.click(click_count=3)
        self.tab.keyboard.type(text)

    def choose(self, radio):
        radio.click()


class Keyboard(Mouse):
    """It has Tab, Enter, the arrows, and the `key` that a page gives to a control."""

    def reach(self, target):
        expect(target).to_be_visible()
        element = target.element_handle()
        for _ in range(150):
            if element.evaluate("each => each === document.activeElement"):
                return
            self.tab.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    def press(self, target, key=None):
        expect(target).to_be_visible()
        key or self.reach(target)
        self.tab.keyboard.press(key or "Enter")

    def type(self, field, text, key=None):
        self.tab.keyboard.press(key) if key else self.reach(field)
        expect(field).to_be_focused()
        self.tab.keyboard.type(text)

    def choose(self, radio):
        self.reach(self.tab.locator(f"#{radio.evaluate('r => r.form.elements[r.name][0].id')}"))
        while not radio.is_checked():
            self.tab.keyboard.press("ArrowDown")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return graded_class(tmp_path_factory.mktemp("review"))


@pytest.fixture
def server(graded, tmp_path):
    with Server(graded.copy(tmp_path)) as server:
        yield server


@pytest.fixture
def new_tab(browser, server):
    """A page may ask for nothing but the server's, and raise no error or dialog."""
    context, trouble = browser.new_context(viewport={"width": 1300, "height": 800}), []
    context.set_default_timeout(60_000)
    context.on("request", lambda r: r.url.startswith(server.address) or trouble.append(r.url))
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("dialog", lambda dialog: (trouble.append(dialog.type), dialog.accept()))

    def new_tab(path=""):
        tab = context.new_page()
        tab.goto(server.address + path)
        return tab

    yield new_tab
    context.close()
    assert not trouble


@pytest.fixture(params=[Mouse, Keyboard])
def hands(request, new_tab, server):
    assert server.files  # Otherwise the report would reload under our hands.
    return request.param(new_tab())


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name).first


def arrived(tab, heading):
    expect(tab.locator("h1")).to_contain_text(heading)
    tab.wait_for_load_state()
    return tab


def from_the_report(hands, name):
    hands.press(button(hands.tab.locator("#rows"), name))
    return arrived(hands.tab, name)


def from_the_queue(hands, name, heading=None):
    hands.press(link(hands.tab.locator("#bar"), "Needs a look"), "q")
    arrived(hands.tab, "Needs a look")
    hands.press(link(hands.tab.locator("main"), name))
    return arrived(hands.tab, heading or name)


def score(tab):
    return expect(tab.locator(".score b"))


def test_choosing_the_file(hands, server):
    tab = from_the_queue(hands, "Two Programs (14)")
    expect(tab.locator("#look")).to_contain_text("100 points at stake")
    assert tab.locator(".listing h2 code").all_inner_texts() == ["first.py", "second.py"]
    hands.choose(tab.locator("#look").get_by_label("second.py"))
    hands.press(button(tab.locator("#look"), "Grade this file"))
    score(tab).to_have_text("100/100")
    assert server.files.grades["14"] == "50"
    assert "50/50" in server.files.page("14") and "second.py" in server.files.page("14")
    assert "ambiguous-entry" not in server.files.flags("14")


def test_granting_the_mended_score(hands, server):
    tab = from_the_queue(hands, "Missing Colon (13)")
    hands.type(tab.locator("#look").get_by_label("Penalty"), "20")
    hands.press(button(tab.locator("#look"), "Grant"))
    score(tab).to_have_text("80/100")
    expect(tab.locator("#said")).to_contain_text("It still needs a look")
    assert server.files.grades["13"] == "40"
    assert "40/50" in server.files.page("13") and "earned 100 points" in server.files.page("13")
    assert [note["code"] for note in server.files.results["13"]["review"]] == ["near-copy"]


def test_waiving_for_one_and_then_for_the_class(hands, server):
    tab = from_the_report(hands, "Capital Win")
    hands.press(link(tab, "Waive…"))
    arrived(tab, "Waive wrong-case")
    assert tab.locator("#moving tr").all_inner_texts() == [
        "Capital Tie (12)\t96/100 → 100/100",
        "Capital Win (11)\t96/100 → 100/100",
    ]
    assert not (server.course.out / "decisions.json").exists()
    hands.type(tab.get_by_label("Reason"), "The slides had it.")
    hands.press(button(tab, "Waive"))
    score(tab).to_have_text("100/100")
    assert (server.files.grades["11"], server.files.grades["12"]) == ("50", "48")
    assert "The slides had it." in server.files.page("11")

    hands.press(button(tab.locator("#said"), "Undo"))
    score(tab).to_have_text("96/100")
    assert server.files.grades["11"] == "48"
    hands.press(link(tab, "Waive…"))
    arrived(tab, "Waive wrong-case")
    hands.choose(tab.get_by_label("For the whole class"))
    hands.type(tab.get_by_label("Reason"), "Capitals do not count.")
    hands.press(button(tab, "Waive"))
    score(tab).to_have_text("100/100")
    assert (server.files.grades["11"], server.files.grades["12"]) == ("50", "50")
    assert "Capitals do not count." in server.files.page("12")
    assert "wrong-case is waived under wording" in " ".join(server.files.summary["policy"])


def test_marking_with_comments_on_lines(hands, server):
    tab = hands.tab
    with tab.expect_event("load"):  # The report follows the policy too.
        write(server.course.folder, {"policy.yaml": "manual: {style: 25}"})
    hands.press(link(tab, "To mark"))
    arrived(tab, "Capital Tie")
    score(tab).to_have_text("96 before marks")
    hands.type(tab.get_by_label("style"), "4")
    if isinstance(hands, Keyboard):
        tab.keyboard.press("Escape")
        hands.type(tab.locator("#comment-line"), "15", "c")
    else:
        button(tab.locator(".listing"), "15").click()
    hands.type(tab.locator("#comment-text"), "Name this number.")
    hands.press(button(tab, "Add comment"))
    expect(tab.locator(".stretch", has_text="Name this number.")).to_contain_text("next_int(13)")
    expect(tab.get_by_label("style")).to_have_value(
        "4"
    )  # It was typed first, and is not saved yet.
    hands.press(button(tab, "Save, next unmarked"))

    arrived(tab, "Capital Win")
    hands.type(tab.get_by_label("style"), "16%")
    hands.type(tab.locator("#marks-comment"), "Tidy work.")
    hands.press(button(tab, "Save"))
    score(tab).to_have_text("100/125")
    hands.type(tab.locator("#comment-line"), "24", "c")
    if isinstance(hands, Keyboard):
        hands.press(tab.get_by_label("Use again"), "Tab")
        tab.keyboard.press("ArrowDown")
    else:
        tab.get_by_label("Use again").select_option("Name this number.")
    hands.press(button(tab, "Add comment"))
    expect(tab.locator(".stretch", has_text="Name this number.")).to_contain_text("next_int(11)")
    hands.press(link(tab, "Next unmarked"), "n")
    arrived(tab, "Missing Colon")

    files = server.files
    assert files.grades == {"11": "40", "12": "40"}
    for words in ("40/50", "4/25", "Tidy work.", "game.py:24", "Name this number."):
        assert words in files.page("11")
    returned = unzipped((files.out / "feedback-for-canvas.zip").read_bytes())
    source = returned["capitaltie_12_912_game.py"].decode().split("\n")
    assert source[14] == "    card = rng.next_int(13) + 1  # <-- Name this number."
    validate(files.summary, "results")


def test_adjusting_and_undoing_from_the_history(hands, server):
    tab = from_the_report(hands, "Capital Win")
    if not isinstance(hands, Keyboard):
        tab.get_by_text("Change the score").click()
    form = tab.locator("#side-adjust")
    hands.type(form.get_by_label("Points"), "+2", "a")
    hands.type(form.get_by_label("Reason"), "A fair appeal.")
    hands.press(button(form, "Adjust"))
    score(tab).to_have_text("98/100")
    assert server.files.grades["11"] == "49"
    assert "2 points added" in server.files.page("11") and "appeal" not in server.files.page("11")

    hands.press(link(tab, "History"), "h")
    arrived(tab, "History")
    hands.press(button(tab, "Undo: Add 2 points. A fair appeal."))
    expect(tab.locator("#steps .undone")).to_have_count(1)
    assert server.files.grades["11"] == "48" and "points added" not in server.files.page("11")
    hands.press(button(tab, "Redo: Add 2 points. A fair appeal."))
    expect(tab.locator("#steps .undone")).to_have_count(0)
    assert server.files.grades["11"] == "49"


def test_setting_a_score_where_there_is_no_program(hands, server):
    tab = from_the_queue(hands, "Sent Pdf (15)")
    with tab.expect_download() as essay:
        hands.press(link(tab, "essay.pdf"))
    assert essay.value.path().read_text() == "%PDF"
    form = tab.locator("#look-override")
    hands.type(form.get_by_label("Score"), "30")
    hands.type(form.get_by_label("Reason"), "Read on paper.")
    hands.press(button(form, "Set"))
    arrived(tab, "Two Programs")
    hands.press(link(tab, "Downloads"), "d")
    arrived(tab, "Downloads")
    with tab.expect_download() as book:
        hands.press(link(tab, "gradebook.csv"))
    assert "Sent Pdf,15,0015,s15@school.test,A,15" in book.value.path().read_text()
    with tab.expect_download() as pages:
        hands.press(link(tab, "feedback.zip"))
    assert b"15/50" in unzipped(pages.value.path().read_bytes())["feedback/15.html"]
    assert server.files.grades["15"] == "15" and not server.files.flags("15")


def test_settling_a_pair(hands, server):
    tab = from_the_queue(hands, "Original Work (16) and Renamed Work (17)", "A possible copy")
    expect(tab.locator(".sides mark").first).to_be_visible()
    hands.type(tab.get_by_label("Points off each"), "50")
    hands.type(tab.locator("#copied-reason"), "Both agree that they shared it.")
    hands.press(button(tab, "Copied"))
    expect(tab.locator("#said")).to_contain_text("Copied, 50 points off each")
    files = server.files
    assert (files.grades["16"], files.grades["17"]) == ("25", "25")
    assert "50 points off" in files.page("17") and "shared" not in files.page("17")
    assert "settled: copied" in (files.out / "copies.html").read_text()
    assert "Original Work (16) and" not in server.ask("queue")[1]
    validate(files.summary, "results")


def test_the_queue_is_worked_through_to_its_end(hands, server):
    tab, before = hands.tab, server.files.grades
    hands.press(link(tab.locator("#bar"), "Needs a look"), "q")
    arrived(tab, "Needs a look")
    waiting = tab.locator("#entries tbody tr").count()
    hands.press(link(tab, "Work through them"), "j")
    for left in range(waiting, 0, -1):
        expect(tab.locator("header .controls")).to_contain_text(re.compile(rf"\b{left} left"))
        tab.wait_for_load_state()
        expect(tab.locator("#look")).to_contain_text(re.compile("at stake", re.IGNORECASE))
        hands.press(tab.get_by_role("button", name=re.compile("^(Let it stand|Not copied)$")))
    expect(tab.locator("main")).to_contain_text("Nothing needs a look")
    assert server.files.grades == before and "48/50" in server.files.page("11")
    assert not any(result["review"] for result in server.files.results.values())


def test_a_student_has_source_findings_mend_and_a_box_for_inputs(hands):
    tab = hands.tab
    hands.press(tab.locator(".cause summary", has_text="build-error"))
    hands.press(button(tab.locator(".cause[open]"), "Missing Colon"))
    arrived(tab, "Missing Colon")
    note = tab.locator(".stretch", has=tab.locator("#finding-0"))
    expect(note.locator(".here")).to_contain_text("def main() -> None")
    expect(note.locator("ins")).to_have_text("+def main() -> None:")
    for seen in (note.locator(".here"), tab.locator("h1"), link(tab, "Feedback page")):
        expect(seen).to_be_in_viewport()
    assert tab.locator(".listing .source code").count() == len(REFERENCE.splitlines())
    tab.go_back()
    expect(tab.locator(".cause[open]")).to_contain_text("Missing Colon")

    from_the_report(hands, "Capital Win")
    expect(tab.locator(".listing")).to_contain_text(MARKUP)
    expect(tab.locator("#evidence .changed")).to_contain_text("Win!")
    button(tab, "Try these inputs").click()
    shortest = tab.locator("code.inputs").first.inner_text()
    expect(tab.get_by_label("Inputs")).to_have_value(shortest)
    expect(tab.locator("#trial .changed")).to_contain_text("Win!")
    tab.get_by_label("Inputs").fill("")
    tab.get_by_label("Inputs").blur()
    hands.type(tab.get_by_label("Inputs"), "1 1 1 1 2 3 4", "t")
    hands.press(button(tab, "Run"))
    expect(tab.locator("#trial .changed td")).to_have_text(["differs", "You win!", "You Win!"])
    expect(tab.locator("#trial")).to_contain_text("Number of Player wins: 1")
    tab.get_by_label("Inputs").fill("<img/src=x/onerror=alert(1)> 4")
    button(tab, "Run").click()
    expect(tab.locator("#trial")).to_contain_text("the same as the reference")
    expect(tab.locator("#trial kbd").first).to_have_text("<img/src=x/onerror=alert(1)>")
    assert tab.locator("img").count() == 0


def set_score(tab, points, reason):
    tab.locator("h1").click()
    tab.keyboard.press("s")
    tab.keyboard.type(str(points))
    tab.keyboard.press("Tab")
    tab.keyboard.type(reason)


def test_two_tabs_lose_nothing(new_tab, server):
    first, second, watching = (new_tab("student?page=11") for _ in range(3))
    set_score(second, 70, "The second tab's.")
    set_score(first, 90, MARKUP)
    first.keyboard.press("Enter")
    score(first).to_have_text("90/100")
    score(watching).to_have_text("90/100")
    second.keyboard.press("Enter")
    expect(second.locator("#said")).to_contain_text(f"Set the score to 90. {MARKUP}")
    score(second).to_have_text("90/100")
    assert server.files.grades["11"] == "45"
    second.keyboard.press("Enter")
    score(second).to_have_text("70/100")
    assert server.files.grades["11"] == "35"

    set_score(first, 80, "Typed after the server was killed.")
    server.process.kill()
    first.keyboard.press("Enter")
    expect(first.locator("#said")).to_contain_text("The server does not answer")
    expect(first.locator("#side-override-score")).to_have_value("80")


def test_a_decision_from_before_a_resubmission_is_flagged(new_tab, server):
    server.decide("11", "adjust", points="2", reason="Nearly right.")
    server.decide("11", "comment", file="0", line="1", text="A good start.")
    stale_form = server.form("11")
    write(server.course.folder, {"submissions.zip": download(id11={"game.py": "#\n" + REFERENCE})})
    assert twentyone("regrade", server.course.out).returncode == 0
    assert server.files.scores["11"] == 102 and "resubmitted" in server.files.flags("11")
    assert server.ask("decide", {**stale_form, "kind": "stands", "settles": ""})[0] == 409

    tab = new_tab("student?page=11")
    expect(tab.locator("#look")).to_contain_text("handed in again after 2 decisions")
    expect(tab.locator(".work > .note.decision")).to_contain_text("has changed since")
    button(tab.locator("#look"), "Undo: Add 2 points. Nearly right.").click()
    score(tab).to_have_text("100/100")
    button(tab, "Let it stand").click()
    expect(tab.locator("#look")).to_have_count(0)
    assert not server.files.flags("11") and "A good start." in server.files.page("11")


def test_every_page_fits_a_phone_in_the_dark(new_tab, server):
    server.decide(
        "11", "adjust", points="2", reason="A reason that is longer than a phone is wide."
    )
    tab = new_tab("queue")
    pair = tab.locator("a[href^=pair]").first.get_attribute("href")
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.emulate_media(color_scheme="dark")
    students = [f"student?page={id}" for id in ("11", "13", "14", "18")]
    for path in (
        "queue",
        "history",
        "downloads",
        "waive?page=11&code=wrong-case&rule=wording",
        pair,
        *students,
    ):
        assert tab.goto(server.address + path).status == 200
        assert tab.evaluate("document.documentElement.scrollWidth") <= 390, path
        expect(tab.locator("body")).to_have_css("background-color", "rgb(20, 24, 29)")


def test_typed_text_outlasts_other_saves_and_changes(new_tab, server):
    write(server.course.folder, {"policy.yaml": "manual: {style: 10, design: 10}"})
    tab = new_tab("student?page=13")
    tab.get_by_label("style").fill("9")
    tab.get_by_label("design").fill("2")
    tab.locator("#look-override-reason").fill("Half a thought.")
    write(server.course.folder, {"policy.yaml": "manual: {design: 10, style: 10}"})
    server.decide("13", "marks", comment="", **{"mark:style": "1"})
    button(tab, "Let it stand").click()
    expect(tab.locator("#rescued")).to_contain_text("Half a thought.")
    button(tab, "Save").click()
    expect(tab.locator("#said")).to_contain_text("another tab")
    button(tab, "Save").click()
    expect(tab.locator("#said")).to_contain_text("Mark design 2. Mark style 9.")
