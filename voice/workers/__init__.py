"""Programs that run in child processes, so that a native library that hangs or crashes takes nothing with it.

They import only their own library, which keeps them small and quick to start.
"""
