"""Commands that work the same way in every game. Each is found by its `action`, in any module here."""
