import itertools

import pytest

pytest.importorskip("mcp")

NOTEBOOK = "07-agents/06-mcp-tool-call"


def test_off_menu_refuses_what_a_closed_json_schema_refuses(solution):
    from jsonschema import Draft202012Validator  # the MCP SDK depends on it

    lesson = solution(NOTEBOOK)
    listing, _ = lesson.at_the_shop(lambda client: client.list_tools())
    menu = lesson.write_menu(listing.tools, lesson.PUBLIC)
    closed = Draft202012Validator(menu[0]["parameters"] | {"additionalProperties": False})
    choices = {"customer": [None, "c-1", "c-2"], "order": [None, "A17"], "notes": [None, False]}
    for values in itertools.product(*choices.values()):
        given = {name: v for name, v in zip(choices, values, strict=True) if v is not None}
        passes = lesson.off_menu(menu, lesson.ask("get_order", **given)) is None
        assert passes == closed.is_valid(given), given
