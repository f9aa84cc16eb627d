"""Who may look and who may tap: the pairing code, the magic word, and how often either may be tried."""

import hmac
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable

from combat.core.names import name_key

CODE_DIGITS = 6
CODE_TRIES = 5
MAGIC_TRIES_A_MINUTE = 5
KEY_BYTES = 32


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(), other.encode())


class Allowance:
    """At most `count` uses in any `seconds`."""

    def __init__(self, count: int, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._uses: deque[float] = deque(maxlen=count)
        self._seconds = seconds
        self._clock = clock

    @property
    def is_spent(self) -> bool:
        return len(self._uses) == self._uses.maxlen and self._clock() - self._uses[0] < self._seconds

    def use(self) -> None:
        self._uses.append(self._clock())


class Pairing:
    """Wrong tries use the code up. Only somebody at the box can have another, so guessing never pays."""

    def __init__(self, on_used_up: Callable[[], None]) -> None:
        self.code: str | None = None
        self._on_used_up = on_used_up
        self._tries_left = 0
        self._lock = threading.Lock()
        self.code_to_say()

    def code_to_say(self) -> str:
        with self._lock:
            if self.code is None:
                self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
                self._tries_left = CODE_TRIES
            return self.code

    def accepts(self, attempt: str) -> bool:
        with self._lock:
            if self.code is None:
                return False
            if _same("".join(filter(str.isalnum, attempt)), self.code):
                return True
            self._tries_left -= 1
            if not self._tries_left:
                self.code = None
                self._on_used_up()
            return False


class MagicLock:
    """A token is good for one magic word, until the box stops or somebody locks."""

    def __init__(self) -> None:
        self.wrong_tries = Allowance(MAGIC_TRIES_A_MINUTE, 60)
        self.lock()

    def lock(self) -> None:
        self._key = secrets.token_bytes(KEY_BYTES)

    def token_for(self, word: str) -> str:
        letters = "".join(filter(str.isalnum, name_key(word)))
        return hmac.new(self._key, letters.encode(), "sha256").hexdigest()

    def opens(self, magic_word: str | None, token: str) -> bool:
        return magic_word is None or _same(token, self.token_for(magic_word))
