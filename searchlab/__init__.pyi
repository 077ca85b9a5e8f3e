from . import csp as csp, paths as paths
from .api.auditing import audit as audit
from .api.comparing import (
    chart as chart,
    compare as compare,
    load_runs as load_runs,
    summary as summary,
    verdicts as verdicts,
    write_report as write_report,
)
from .api.generating import generate as generate
from .api.puzzles import puzzle as puzzle, read as read, solve_array as solve_array
from .api.solving import count as count, solve as solve
from .api.watching import replay as replay, trace as trace
from .core.errors import (
    GaveUpError as GaveUpError,
    InputError as InputError,
    SearchlabError as SearchlabError,
    UsageError as UsageError,
)
from .core.result import Status as Status
from .core.version import __version__ as __version__
from .csp.decorators import (
    cell_order as cell_order,
    estimate as estimate,
    inference as inference,
    listener as listener,
    setup as setup,
    tie_break as tie_break,
    value_filter as value_filter,
    value_order as value_order,
)
from .csp.orders import (
    BFS as BFS,
    DFS as DFS,
    MRVLCV as MRVLCV,
    AStar as AStar,
    Backjumping as Backjumping,
    Greedy as Greedy,
)
from .csp.strategy import LocalSearch as LocalSearch, Strategy as Strategy
from .csp.view.events import Event as Event
from .csp.view.local_events import LocalEvent as LocalEvent
from .running.plugins import load_plugin as load_plugin
from .sudoku.board import Board as Board
from .sudoku.local_board import LocalBoard as LocalBoard
from .sudoku.program import Program as Program
from .sudoku.puzzle import Puzzle as Puzzle
from .sudoku.result import Progress as Progress, Result as Result
from .sudoku.strategies import DLX as DLX
from .sudoku.view.replay import Replay as Replay
