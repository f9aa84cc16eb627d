import platform

import psutil
import pytest

from talebox.listening.heap import trim_heap


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc's heap is trimmed")
def test_holes_in_the_heap_go_back_to_the_system():
    blocks = [b"x" * (60_000 + count) for count in range(1000)]
    del blocks[::2]
    before = psutil.Process().memory_info().rss
    trim_heap()
    assert psutil.Process().memory_info().rss < before - 15e6
