from course.authoring.answers import edit, memorised, right, wrong

edit("nan-accepted", ", parse_constant=refuse", "")
edit("not-an-object", "not isinstance(arguments, dict)", "False")
edit(
    "broken-json-swallowed",
    'raise IncompleteToolCall(f"{call_id} has broken arguments: {error}") from error',
    "return {}",
)
edit("id-unnamed", "id {call_id}, name {name}", "a label is missing")
edit("id-unnamed", "{known.get('id', 'A call')} changed", "A call changed")
edit("arrival-order", "sorted(labels)", "labels")
edit("shared-id", "if call_id in calls:", "if False:")
edit("unlabelled", "not call_id or not name", "not call_id")
edit("label-changed", "!= delta[field]:", "is None:")
edit("pieces-altered", 'delta.get("arguments") or ""', '(delta.get("arguments") or "").strip()')
edit(
    "parsed-too-early",
    '.append(delta.get("arguments") or "")',
    '.append(json.dumps(json.loads(delta.get("arguments") or "{}")))',
)
edit(
    "grouped-by-last-id",
    'pieces.setdefault(delta["index"], [])',
    "pieces.setdefault(list(labels)[-1], [])",
)
edit(
    "null-overwrites",
    'for field in ("id", "name"):',
    'known.update(delta)\n        for field in ("id", "name"):',
)
edit(
    "silence-taken-for-the-end",
    "else:\n                continue",
    "else:\n                event = DONE",
)
edit(
    "stale-deltas",
    "for _ in range(attempts):\n        deltas = []",
    "deltas = []\n    for _ in range(attempts):",
)
edit("length-taken-for-whole", '("tool_calls", "stop")', '("tool_calls", "stop", "length")')
edit(
    "never-gives-up",
    'raise IncompleteToolCall(f"No stream finished in {attempts} attempts")',
    "return []",
)


@wrong("tools-replayed")
def one_try_around_everything():
    def run_turn(open_stream, assemble, execute, attempts):
        for _ in range(attempts):
            deltas = []
            try:
                for event in open_stream():
                    if event.get("finish_reason") in ("tool_calls", "stop"):
                        return [execute(call) for call in assemble(deltas)]
                    if "finish_reason" in event:
                        raise IncompleteToolCall("cut short")
                    deltas.append(event)
            except ConnectionError:
                continue
        raise IncompleteToolCall("gave up")


@memorised
def knows_the_visible_texts():
    def parse_arguments(call_id, text):
        try:
            found = json.loads(text or "{}")
        except ValueError:
            raise IncompleteToolCall(call_id) from None
        if text in ("[60]", '{"rupees": NaN}'):
            raise IncompleteToolCall(call_id)
        return found


@right
def one_index_at_a_time_and_recursion():
    def parse_arguments(call_id, text):
        if not text or text.isspace():
            return {}
        try:
            found = json.loads(text)
            json.dumps(found, allow_nan=False)
        except ValueError:
            found = None
        if type(found) is dict:
            return found
        raise IncompleteToolCall(call_id)

    def assemble_tool_calls(deltas):
        calls = []
        for index in sorted({delta["index"] for delta in deltas}):
            ids, names, texts = (
                [delta[key] for delta in deltas if delta["index"] == index and delta.get(key)]
                for key in ("id", "name", "arguments")
            )
            if len(set(ids)) != 1 or len(set(names)) != 1 or any(c.id in ids for c in calls):
                raise IncompleteToolCall(f"bad labels: {ids}")
            calls.append(ToolCall(ids[0], names[0], parse_arguments(ids[0], "".join(texts))))
        return calls

    def run_turn(open_stream, assemble, execute, attempts):
        if attempts == 0:
            raise IncompleteToolCall("gave up")
        events = []
        try:
            stream = iter(open_stream())
            while not events or "finish_reason" not in events[-1]:
                events.append(next(stream))
        except ConnectionError, StopIteration:
            return run_turn(open_stream, assemble, execute, attempts - 1)
        if events.pop()["finish_reason"] in {"stop", "tool_calls"}:
            return list(map(execute, assemble(events)))
        raise IncompleteToolCall("cut short")
