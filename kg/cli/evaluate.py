"""`kg evaluate`."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

import kg
from kg.cli.output import Json, print_json, print_table
from kg.evaluation.task import TASKS, Options
from kg.records import Row, Value

commands = typer.Typer()
Several = Annotated[list[str] | None, typer.Option(help="May be repeated; by default, all.")]


@commands.command()
def evaluate(
    task: Annotated[str, typer.Argument(help=f"One of {', '.join(TASKS)}.")],
    paths: Annotated[list[Path] | None, typer.Argument(help="The task's data: files, folders or archives.")] = None,
    thesaurus: Several = None,
    measure: Several = None,
    method: Several = None,
    level: Several = None,
    as_json: Json = False,
) -> None:
    """Score the knowledge base in a task."""
    from kg.evaluation.task import evaluate

    rows = evaluate(kg.open(), task, Options(paths or (), thesaurus or (), measure or (), method or (), level or ()))
    return print_json(rows) if as_json else _print_tables(rows)


def _print_tables(rows: list[Row]) -> None:
    for title, table in ((title, list(own)) for title, own in groupby(rows, lambda row: row.get("table"))):
        columns = [name for name in dict.fromkeys(name for row in table for name in row) if name != "table"]
        print(title or "", end="\n" * bool(title))
        print_table([columns, *([_shown(row.get(name)) for name in columns] for row in table)])
        print()


def _shown(value: Value) -> Value:
    return f"{value:.{3 if abs(value) <= 1 else 1}f}" if isinstance(value, float) else value
