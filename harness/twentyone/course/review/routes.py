"""Every address that the server answers. All lie side by side, so no page holds the secret."""

import io
from pathlib import PurePosixPath
from typing import IO

from flask import Flask, Response, abort, g, redirect, request, send_file
from flask.typing import ResponseReturnValue as Answer

from twentyone import output_names
from twentyone.course.batch.outputs import read_summary
from twentyone.course.review import downloads, forms, pages, queue, trial
from twentyone.course.review.background import CURRENT, Aside, Rewriter
from twentyone.course.review.desk import Desk, Outdated, Snapshot, Standing
from twentyone.course.review.guard import HEADERS
from twentyone.errors import InputError, TwentyoneError
from twentyone.report.html.class_report import served_report
from twentyone.report.html.feedback import feedback_page
from twentyone.submission.refusals import Refused
from twentyone.text import one_line, printable

LARGEST_FORM = 500_000
LARGEST_FILE_MB = 100


def application(desk: Desk, rewriter: Rewriter) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_FORM
    _add_pages(app, desk)
    _add_actions(app, desk, rewriter)
    _add_downloads(app, desk, rewriter)

    @app.before_request
    def note_the_stamp() -> None:
        g.stamp = _stamp(desk)

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        # The one header that a page's own script can read. By it the page knows when it is old.
        response.headers["Server-Timing"] = f'stamp;desc="{g.get("stamp")}"'
        return response

    @app.errorhandler(OSError)
    @app.errorhandler(TwentyoneError)
    def refuse(error: Exception) -> Answer:
        status = _http_status(error)
        if request.method == "POST" or request.endpoint == "status":
            return {"problem": printable(str(error))}, status
        return pages.render("trouble", title="twentyone", problem=str(error)), status

    return app


def _http_status(error: Exception) -> int:
    if isinstance(error, Outdated):
        return 409
    return 400 if isinstance(error, InputError) else 500


def _asked_for(desk: Desk) -> tuple[Snapshot, Standing]:
    now = desk.now()
    return now, forms.standing_at(request.values["page"], now)


def _add_pages(app: Flask, desk: Desk) -> None:
    @app.get("/")
    @app.get("/report.html")
    def report() -> Answer:
        offline = (desk.out / output_names.REPORT).read_text("utf-8")
        return served_report(read_summary(desk.out), offline)

    @app.get("/copies.html")
    def copies() -> Answer:
        return (desk.out / output_names.COPIES).read_bytes()

    @app.get("/student")
    def student() -> Answer:
        return pages.student(desk, *_asked_for(desk), request.args.get("at"))

    @app.get("/feedback/<page>.html")
    def feedback(page: str) -> Answer:
        now = desk.now()
        result, _ = desk.in_full(now, forms.standing_at(page, now))
        return feedback_page(result, now.course.plan.assignment.title).encode("utf-8", "replace")

    @app.get("/waive")
    def waive() -> Answer:
        now, standing = _asked_for(desk)
        finding = forms.finding_to_waive(standing, request.args)
        return pages.waiver(desk, now, standing, finding)

    @app.get("/pair")
    def pair() -> Answer:
        now = desk.now()
        return pages.pair(now, queue.pair_at(request.args["key"], now), request.args.get("at"))

    @app.get("/queue")
    def whole_queue() -> Answer:
        return pages.queue_page(desk.now())

    @app.get("/next")
    def next_in_queue() -> Answer:
        """After the last comes the queue's own page, with any that were skipped."""
        after = request.args.get("after", -1, int)
        entry = next((each for each in queue.entries(desk.now()) if each.position > after), None)
        return redirect(f"{entry.address}&at={entry.position}" if entry else "queue")

    @app.get("/unmarked")
    def next_unmarked() -> Answer:
        now = desk.now()
        order = [each.page for each in now.standings.values()]
        after = request.args.get("after")
        start = order.index(after) + 1 if after in order else 0
        waiting = {each.page for each in queue.to_mark(now)}
        page = next((page for page in order[start:] + order[:start] if page in waiting), None)
        return redirect(f"student?page={page}#marks" if page else "queue")

    @app.get("/history")
    def history() -> Answer:
        return pages.history(desk.now(), "all" in request.args)


def _stamp(desk: Desk) -> str:
    """Of the decisions, and then of the outputs."""
    report = desk.out / output_names.REPORT
    return f"{desk.stamp()}-{report.stat().st_mtime_ns if report.exists() else 0}"


def _add_actions(app: Flask, desk: Desk, rewriter: Rewriter) -> None:
    aside = Aside()

    @app.get("/status")
    def status() -> Answer:
        now, (state, message) = desk.now(), rewriter.status()
        return {
            "stamp": g.stamp,
            "state": state,
            "message": printable(message),
            "queue": len(queue.entries(now)),
            "unmarked": len(queue.to_mark(now)),
        }

    @app.post("/decide")
    def decide() -> Answer:
        decision = forms.record(desk, request.form)
        standings = desk.now().standings
        return {
            "said": printable(f"{decision.who}: {decision}"),
            "number": decision.number,
            "isUnsettled": "settles" in request.form
            and any(standings[id].result["review"] for id in decision.about),
        }

    @app.post("/try")
    def try_inputs() -> Answer:
        now, standing = _asked_for(desk)
        played = aside.call(
            trial.play,
            now.course.request,
            now.course.plan.options,
            standing.decided.seat.handin,
            standing.assessed,
            trial.typed_inputs(request.form["inputs"]),
            request.form.get("draws", 0, int),
        )
        return {"html": pages.render("trial", trial=played)}


def _add_downloads(app: Flask, desk: Desk, rewriter: Rewriter) -> None:
    @app.get("/downloads")
    def listing() -> Answer:
        now, summary = desk.now(), read_summary(desk.out)
        return pages.render(
            "downloads",
            title=summary["assignment"],
            summary=summary,
            files=downloads.offered(now.course, desk.out),
            left=len(queue.entries(now)),
        )

    @app.get("/download")
    def download() -> Answer:
        if (status := rewriter.settled()) is not CURRENT:
            raise Outdated(f"That file would be out of date, so it was not sent. {status.message}")
        if (name := request.args["name"]) not in downloads.offered(desk.now().course, desk.out):
            abort(404)
        return _attachment(downloads.opened(name, desk.out), name)

    @app.get("/file")
    def students_file() -> Answer:
        file = forms.chosen_from(desk.files(*_asked_for(desk)).everything, request.args, "file")
        try:
            if file.refusal or file.size > LARGEST_FILE_MB << 20:
                raise Refused(file.refusal or f"it is over {LARGEST_FILE_MB} MB")
            data = file.read()
        except Refused as reason:
            raise InputError(f"That file is not sent, as {reason}. Get it from the LMS.") from None
        return _attachment(io.BytesIO(data), one_line(PurePosixPath(file.path).name))


def _attachment(file: IO[bytes], name: str) -> Response:
    """Never shown in the browser, where a student's HTML would run beside the secret."""
    return send_file(file, "application/octet-stream", as_attachment=True, download_name=name)
