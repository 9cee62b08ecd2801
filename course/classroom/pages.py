"""HTML pages that stand alone: nothing is fetched, no script can run, and all text is escaped."""

import functools
import re
from typing import Any

import jinja2
import pygments
from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(cssclass="code")
_MARKDOWN = MarkdownIt("commonmark").enable("table")
_TYPED = MarkdownIt("js-default", {"breaks": True}).disable(["image", "link", "autolink"])
_LINK_TO_A_NOTEBOOK = re.compile(r"\[([^\]]+)\]\((?!https?:)[^)\s]+\.ipynb[^)]*\)")


def render(template: str, **values: Any) -> bytes:
    return _environment().get_template(template).render(values).encode(errors="replace")


@functools.lru_cache(maxsize=1024)
def _code(source: str) -> Markup:
    return Markup(pygments.highlight(source, _LEXER, _FORMATTER))


@functools.lru_cache(maxsize=1024)
def _prose(source: str) -> Markup:
    """Only for the instructor's own Markdown, whose HTML is kept. No notebook is beside a page."""
    return Markup(_MARKDOWN.render(_LINK_TO_A_NOTEBOOK.sub(r"\1", source)))


def _typed(source: str) -> Markup:
    """A student's or a marker's Markdown, whose HTML is shown as text."""
    return Markup(_TYPED.render(source))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("course.classroom"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(code=_code, prose=_prose, typed=_typed)
    environment.filters["points"] = lambda n: f"{round(n, 2):g}"
    environment.globals["code_style"] = Markup(_FORMATTER.get_style_defs(".code"))
    return environment
