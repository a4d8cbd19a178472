"""What an evaluation is given, what it gives back, and the tasks by name. A new task adds one line here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from kg.errors import unknown_choice
from kg.knowledge_base import KnowledgeBase
from kg.records import Row

TASKS = {
    "groupings": "groupings",
}


@dataclass(frozen=True)
class Options:
    """An option that is left empty means all of its choices."""

    paths: Sequence[Path] = ()
    thesauruses: Sequence[str] = ()
    measures: Sequence[str] = ()
    methods: Sequence[str] = ()
    levels: Sequence[str] = ()


def evaluate(kb: KnowledgeBase, task: str, options: Options) -> list[Row]:
    if task not in TASKS:
        raise unknown_choice("task", task, TASKS)
    run: Callable[[KnowledgeBase, Options], list[Row]] = import_module(f"kg.evaluation.{TASKS[task]}").evaluate
    return run(kb, options)
