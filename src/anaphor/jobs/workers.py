"""Spread a long job over processes.

A quarter to a half of the work on a short text holds Python's lock, so threads cannot fill many
cores. Processes can, but they take a second to start, so a job begins on threads. A heavy
model stays on them: it seldom holds the lock, and a copy for each core could fill the memory.
"""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice

from anaphor.document import Document
from anaphor.errors import AnaphorError
from anaphor.request import Request
from anaphor.resolver import Resolver

_TEXTS_ON_THREADS = 200
_BATCH_TEXTS, _BATCH_CHARACTERS = 32, 10_000
_BATCHES_AHEAD = 2  # for each process
_MOST_PROCESSES = 61  # Windows allows no more

_resolver: Resolver  # in a worker


def resolve_all(resolver: Resolver, requests: Iterator[Request]) -> Iterator[Document]:
    """Do what `resolver.resolve_many` does."""
    count = 1 if resolver.model.heavy else min(resolver.threads, _MOST_PROCESSES)
    yield from resolver.resolve_many(islice(requests, _TEXTS_ON_THREADS if count > 1 else None))
    if (first := next(requests, None)) is None:
        return
    pending: deque[Future[list[Document]]] = deque()
    with _processes(resolver, count) as pool:
        for batch in _batches(chain([first], requests)):
            pending.append(pool.submit(_resolve_batch, batch))
            if len(pending) > _BATCHES_AHEAD * count:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()


def _batches(requests: Iterator[Request]) -> Iterator[list[Request]]:
    batch, size = [], 0
    for request in requests:
        batch.append(request)
        size += len(request.text)
        if len(batch) == _BATCH_TEXTS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@contextmanager
def _processes(resolver: Resolver, count: int) -> Iterator[ProcessPoolExecutor]:
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (resolver,))
    # The workers inherit this, so that Ctrl-C is reported once, by the job.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(count):
            pool.submit(_resolve_batch, [])
    finally:
        signal.signal(signal.SIGINT, handler)
    try:
        yield pool
    except BrokenExecutor:
        raise AnaphorError("a worker was killed: if memory ran out, use fewer --threads") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(resolver: Resolver) -> None:
    global _resolver
    _resolver = resolver
    _resolver.threads = 1
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_the_job, daemon=True).start()


def _end_with_the_job() -> None:
    """A job that is killed cannot end its workers."""
    if job := multiprocessing.parent_process():
        job.join()
        os._exit(1)


def _resolve_batch(requests: list[Request]) -> list[Document]:
    return list(map(_resolver.resolve, requests))
