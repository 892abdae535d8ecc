"""A workbench for people who invent grid puzzles. Start with `load`.

>>> import gridwright
>>> gridwright.load("1... ..2. .3.. ...4").document.grid.height
4
"""

# Names are found on first use, so that importing the package costs nothing. Even `typing` can wait.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridwright.budget import Budget, OutOfTime
    from gridwright.doors.api import Puzzle, load
    from gridwright.errors import PuzzleError

__version__ = "0.2.0"
__all__ = ["Budget", "OutOfTime", "Puzzle", "PuzzleError", "load"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'gridwright' has no attribute '{name}'")
        from gridwright.budget import Budget, OutOfTime
        from gridwright.doors.api import Puzzle, load
        from gridwright.errors import PuzzleError

        return next(public for public in (Budget, OutOfTime, Puzzle, PuzzleError, load) if public.__name__ == name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
