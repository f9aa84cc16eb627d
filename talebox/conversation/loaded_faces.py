"""The faces that `--dice` gave in advance. They are not saved, and undo puts them back."""


class LoadedFaces:
    def __init__(self, faces: tuple[int, ...]) -> None:
        self.to_come = faces
        self._before_each_step: list[tuple[int, ...]] = []

    @property
    def before_last_step(self) -> tuple[int, ...]:
        return self._before_each_step[-1] if self._before_each_step else self.to_come

    def use(self, count: int) -> None:
        """A step has been made, which rolled `count` dice."""
        if self.to_come or self._before_each_step:
            self._before_each_step.append(self.to_come)
        self.to_come = self.to_come[count:]

    def put_back(self) -> None:
        if self._before_each_step:
            self.to_come = self._before_each_step.pop()
