"""Fast, offline coreference resolution for English."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from anaphor.errors import AnaphorError, InputError, ModelError

if TYPE_CHECKING:
    from anaphor.document import Document, Edit, Entity, Mention
    from anaphor.request import Request
    from anaphor.resolver import Resolver, resolve

__all__ = [
    "AnaphorError",
    "Document",
    "Edit",
    "Entity",
    "InputError",
    "Mention",
    "ModelError",
    "Request",
    "Resolver",
    "resolve",
]

# Imported on first use, so that scoring and converting do not wait for ONNX Runtime.
_HOMES = {
    "Document": "document",
    "Edit": "document",
    "Entity": "document",
    "Mention": "document",
    "Request": "request",
    "Resolver": "resolver",
    "resolve": "resolver",
}


def __getattr__(name: str) -> Any:
    if name == "spark":
        return import_module("anaphor.spark")
    if name not in _HOMES:
        raise AttributeError(f"module 'anaphor' has no attribute '{name}'")
    return getattr(import_module(f"anaphor.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
