"""The library's entry points."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from typing import Any

from anaphor.document import Document
from anaphor.errors import InputError
from anaphor.models import choose_scheme, load_model, model_folder
from anaphor.pipeline import Spread, run_pipeline
from anaphor.request import Offsets, Request, Text, as_request

# A text shorter than this is one window or two, and threads would only slow it.
_SHORT_TEXT = 1000
# `resolve_many` reads no further ahead than this many texts or characters for each thread.
_TEXTS_AHEAD, _CHARACTERS_AHEAD = 4, 200_000


class Resolver:
    """A loaded model. It can be shared between threads and sent to other processes.

    `model` is a built-in model's name or a trained model's folder. `scheme` is the convention for
    mentions and links, by default the model's first. `singletons` keeps entities that are
    mentioned once. `threads` defaults to the cores available, and never changes a result.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] = "small",
        scheme: str | None = None,
        singletons: bool = False,
        threads: int | None = None,
    ) -> None:
        if threads is not None and not (isinstance(threads, int) and threads >= 1):
            raise InputError(f"threads must be a whole number from 1, or None, not {threads!r}")
        self.model = load_model(model)
        self.scheme = choose_scheme(self.model, scheme)
        self.singletons = singletons
        self.threads = threads or available_cores()
        # A built-in model may be installed elsewhere on the machine that unpickles this.
        folder = model_folder(model)
        self._arguments = model if model == folder.name else folder, scheme, singletons, threads

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def resolve(
        self,
        text: Text | Request,
        *,
        speakers: Sequence[tuple[int, int, str]] | None = None,
        mentions: Sequence[Offsets] | None = None,
        tokens: Sequence[Offsets] | None = None,
        sentence_starts: Sequence[int] | None = None,
    ) -> Document:
        """Resolve a string, or sentences of tokens, which are joined with single spaces.

        The options say what is already known, in code-point offsets into the text.
        """
        request = as_request(
            text,
            speakers=speakers,
            mentions=mentions,
            tokens=tokens,
            sentence_starts=sentence_starts,
        )
        with ThreadPoolExecutor(self.threads) as parts:
            return self._run(request, parts.map)

    def resolve_many(self, texts: Iterable[Text | Request]) -> Iterator[Document]:
        """Resolve texts lazily and in order. A bad one raises once those before it are given."""
        if isinstance(texts, str):
            raise InputError("resolve_many takes several texts: for one, use resolve")
        return self._stream(map(as_request, texts))

    def _stream(self, requests: Iterator[Request]) -> Iterator[Document]:
        pending: deque[tuple[Future[Document], int]] = deque()
        parts, wholes = ThreadPoolExecutor(self.threads), ThreadPoolExecutor(self.threads)
        run = partial(self._run, spread=parts.map)
        failure, abandoned = None, False
        try:
            while True:
                try:
                    request = next(requests, None)
                except Exception as error:
                    request, failure = None, error
                if request is None:
                    break
                pending.append((wholes.submit(run, request), len(request.text)))
                while (
                    len(pending) >= _TEXTS_AHEAD * self.threads
                    or sum(length for _, length in pending) > _CHARACTERS_AHEAD * self.threads
                ):
                    yield pending.popleft()[0].result()
            while pending:
                yield pending.popleft()[0].result()
        except GeneratorExit:
            # The garbage collector can close this from any thread, at any point. Waiting, or
            # taking a pool's lock, could then deadlock. The pools end when they are collected.
            abandoned = True
            for future, _ in pending:
                future.cancel()
            raise
        finally:
            for pool in () if abandoned else (wholes, parts):
                pool.shutdown(wait=False, cancel_futures=True)
        if failure is not None:
            raise failure

    def _run(self, request: Request, spread: Spread) -> Document:
        if self.threads == 1 or len(request.text) < _SHORT_TEXT:
            spread = map
        return run_pipeline(
            request, self.model, self.scheme, singletons=self.singletons, spread=spread
        )


def resolve(text: Text) -> Document:
    """Resolve a text with the default model, which is loaded on the first call."""
    return _default_resolver().resolve(text)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _default_resolver() -> Resolver:
    return Resolver()
