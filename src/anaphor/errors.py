"""The errors that a user can cause and mend. Each message is one line and says what to do."""

from importlib.util import find_spec


class AnaphorError(Exception):
    """The base of every error that anaphor raises on purpose."""


class InputError(AnaphorError, ValueError):
    """A text, file, corpus or option cannot be used."""


class ModelError(AnaphorError, ValueError):
    """A model is unknown, damaged or too new, or lacks the scheme asked for."""


class MissingExtraError(AnaphorError, ImportError):
    """An optional part of anaphor is not installed."""


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtraError(
                f"this needs {module}, from the '{extra}' extra: "
                f'run pip install ".[{extra}]" in a clone of anaphor'
            )
