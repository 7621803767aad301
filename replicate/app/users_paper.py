"""Read the file that the user gave as `published`, with the user's own names."""

from typing import Any

from replicate.config.compose import Composed
from replicate.config.library import Library
from replicate.config.settings import Settings
from replicate.config.values import as_list
from replicate.published.paper import Paper


def read_users_table(library: Library, settings: Settings, job: Composed) -> Paper:
    from replicate.published.names import Vocabulary
    from replicate.published.read import read_published

    def users(key: str) -> list[str]:
        items: Any = job.values[key] if key in job.overridden else []
        names = list(items) if isinstance(items, dict) else as_list(items)
        return [name for name in names if isinstance(name, str)]

    assert settings.published
    vocabulary = Vocabulary.of(library, settings.aliases)
    lists = users("datasets"), users("methods"), users("metrics")
    return read_published(settings.published, vocabulary, *lists, settings.reading)
