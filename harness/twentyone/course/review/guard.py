"""Lets in only the instructor's own tabs. Other users and other sites can reach 127.0.0.1 too."""

import hmac
from collections.abc import Callable, Iterable
from typing import Any

from flask import Request, Response

Application = Callable[[dict[str, Any], Any], Iterable[bytes]]
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # Each page has the rest of its own.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
REFUSAL = "Open the whole address that `twentyone review` printed. Each start has a new one.\n"


def guarded(application: Application, port: int, secret: str) -> Application:
    hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    def admit(environ: dict[str, Any], respond: Any) -> Iterable[bytes]:
        request = Request(environ, populate_request=False)
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        given, slash, path = environ["PATH_INFO"][1:].partition("/")
        # A browser names the origin of all but a plain visit.
        is_ours = origin == f"http://{host}" or (origin is None and request.method == "GET")
        knows_secret = hmac.compare_digest(given.encode(), secret.encode())
        if host not in hosts or not is_ours or not knows_secret:
            return Response(REFUSAL, 403, HEADERS, "text/plain")(environ, respond)
        return application(
            environ | {"SCRIPT_NAME": f"/{secret}", "PATH_INFO": slash + path}, respond
        )

    return admit
