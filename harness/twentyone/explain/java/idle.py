"""Why a Java program has no start, or ends without having begun."""

from collections.abc import Iterator

from twentyone.explain.guess import Guess, Scene, closest, code
from twentyone.explain.source import field, parts_of
from twentyone.submission.syntax import text_of

MOST_TRIED = 3
HEADING = "public static void main(String[] args)"


def no_main(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    advice = f"Java starts a program at `{HEADING}`, spelt exactly so."
    for method in source.find("method_declaration"):
        name, parameters = field(method, "name"), method.child_by_field_name("parameters")
        is_like = name == "main" or closest(name, ["main"]) or "String[]" in text_of(parameters)
        if parameters and is_like:
            at = source.span(method).before.to(source.end_of(parameters))
            sentence = "This method is not quite the `main` that Java looks for."
            yield Guess("main", at, sentence, advice, [(at, HEADING)])
    for body in source.find("class_body")[:1]:
        closer = source.span(body.children[-1]).before
        at = source.span((body.parent or body).child_by_field_name("name") or body)
        sentence = "This class has no `main` method, so it cannot be started."
        for name in _uncalled(scene):
            changes = [(closer, f"    {HEADING} throws Exception {{ {name}(); }}\n")]
            yield Guess("main", at, sentence, advice, changes, False)
        yield Guess("main", at, sentence, advice)


def _uncalled(scene: Scene) -> list[str]:
    """Static methods that take nothing, the longest first."""
    source = scene.source
    called = {field(call, "name") for call in source.find("method_invocation")}
    methods = [
        method
        for method in source.find("method_declaration")
        if field(method, "name") not in (*called, "main")
        and "static" in text_of(method.children[0]).split()
        and not parts_of(method.child_by_field_name("parameters"))
    ]
    methods.sort(key=lambda method: -len(text_of(method)))
    return [field(method, "name") for method in methods[:MOST_TRIED]]


def guesses(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    for main in (m for m in source.find("method_declaration") if field(m, "name") == "main"):
        closer = source.span(main.children[-1].children[-1]).before
        at = source.span(main.child_by_field_name("name") or main)
        for name in _uncalled(scene):
            sentence = f"`main` never calls {code(name)}, so the program ends at once."
            advice = "Java runs only `main`, and what `main` calls."
            yield Guess("uncalled", at, sentence, advice, [(closer, f"{name}(); ")], False)
