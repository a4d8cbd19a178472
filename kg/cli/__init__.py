"""The `kg` command."""

import io
import os
import sys

import typer

from kg.cli import corpora, evaluate, lookups, maintenance, query, similarity, tasks, text, verbs
from kg.errors import Error

app = typer.Typer(
    help="One knowledge base of English words.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _module in (maintenance, lookups, verbs, similarity, corpora, tasks, text, query, evaluate):
    app.add_typer(_module.commands)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os._exit(0)
    except (Error, OSError) as error:
        sys.exit(f"kg: {error}")
