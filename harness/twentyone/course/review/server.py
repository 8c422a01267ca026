"""Starts the server, on this machine alone."""

import logging
import secrets
import socket
import threading
from pathlib import Path
from typing import NamedTuple

from waitress.server import create_server

from twentyone.course.review.background import Rewriter
from twentyone.course.review.desk import Desk
from twentyone.course.review.guard import guarded
from twentyone.course.review.routes import LARGEST_FORM, application
from twentyone.errors import InputError

THREADS = 8  # A download or a trial holds one while it waits.


class Serving(NamedTuple):
    address: str
    rewriter: Rewriter


def serve(out: Path, port: int) -> Serving:
    """It answers from now until the process ends."""
    desk = Desk(out)
    desk.now()  # A folder that cannot be reviewed is refused here, not in the browser.
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        remedy = "Give --port another number, or leave it out"
        raise InputError(f"Port {port} cannot be used: {error.strerror}. {remedy}.") from None
    port, secret, rewriter = listener.getsockname()[1], secrets.token_urlsafe(24), Rewriter(desk)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        guarded(application(desk, rewriter), port, secret),
        sockets=[listener],
        threads=THREADS,
        max_request_body_size=LARGEST_FORM,
    )
    threading.Thread(target=server.run, daemon=True).start()
    return Serving(f"http://127.0.0.1:{port}/{secret}/", rewriter)
