"""Several connections to the mail server, each used by one thread at a time. Nothing here queries."""

import logging
from collections import deque
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Self

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address

from nomicweb.notices.failures import Failure, Fault, connection_failure, letter_failure
from nomicweb.notices.mail import site_host

logger = logging.getLogger(__name__)

Letters = deque[tuple[int, mail.EmailMessage]]
"""One recipient's letters, by their notices' ids, in the order in which they should arrive."""
Results = dict[int, Failure | None]


class Connections:
    """Each is opened when it is first needed. One that cannot be is not tried again in this run."""

    def __init__(self) -> None:
        self.backends = [mail.get_connection() for _ in range(settings.EMAIL_CONNECTIONS)]
        self.threads = ThreadPoolExecutor(len(self.backends), "smtp")
        self.failure: Failure | None = None

    def __enter__(self) -> Self:
        # Django has no setting for the name in EHLO. Its choice, the machine's own, is seldom a public one.
        vars(mail.DNS_NAME)["_fqdn"] = site_host()
        return self

    def __exit__(self, *_: object) -> None:
        self.threads.shutdown()
        for backend in self.backends:
            _close(backend)

    def send(self, letters: Iterable[Letters]) -> Results:
        """What became of each letter. Those that no connection was left to take get the server's failure."""
        waiting = deque(letters)
        results: Results = {}
        while waiting and self.backends:
            list(
                self.threads.map(
                    lambda each: self._drain(each, waiting, results), self.backends[: len(waiting)]
                )
            )
        return results | {pk: self.failure for rest in waiting for pk, _ in rest}

    def _drain(self, backend: BaseEmailBackend, waiting: deque[Letters], results: Results) -> None:
        with suppress(IndexError):  # Another thread has taken the last.
            while backend in self.backends:
                letters = waiting.popleft()
                while letters and backend in self.backends and self._open(backend):
                    pk, letter = letters.popleft()
                    results[pk] = self._send(backend, letter)
                if letters:
                    waiting.appendleft(letters)

    def _open(self, backend: BaseEmailBackend) -> bool:
        try:
            # A mistyped EMAIL_FROM raises here, where no letter is blamed for it.
            sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
            backend.open()
        except (OSError, ValueError) as error:
            logger.warning("The mail server cannot be used: %s", error)
            self._give_up(backend, connection_failure(error))
            return False
        return True

    def _send(self, backend: BaseEmailBackend, letter: mail.EmailMessage) -> Failure | None:
        try:
            backend.send_messages([letter])
        except Exception as error:  # Whatever is wrong with one letter must not hold up the others.
            failure = letter_failure(error)
            logger.warning("A letter was not sent: %s", failure.description)
            if failure.fault == Fault.SERVER:
                self._give_up(backend, failure)
            else:
                _close(backend)  # It is in an unknown state.
            return failure
        return None

    def _give_up(self, backend: BaseEmailBackend, failure: Failure) -> None:
        self.failure = failure
        self.backends.remove(backend)
        _close(backend)


def _close(backend: BaseEmailBackend) -> None:
    with suppress(OSError):
        backend.close()
