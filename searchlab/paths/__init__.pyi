from .audit.findings import Audit as Audit
from .catalogue import heuristic as heuristic
from .files import read as read
from .frontier import PriorityQueue as PriorityQueue, Queue as Queue, Stack as Stack
from .graph.problem import Graph as Graph
from .grid.problem import Grid as Grid
from .order import GivingUp as GivingUp, Order as Order, Struct as Struct
from .orders import (
    BFS as BFS,
    DFS as DFS,
    DLS as DLS,
    IDS as IDS,
    JPS as JPS,
    RBFS as RBFS,
    UCS as UCS,
    AStar as AStar,
    Beam as Beam,
    Bidirectional as Bidirectional,
    Greedy as Greedy,
    IDAStar as IDAStar,
)
from .plugged.answer import check as check
from .problem import Problem as Problem
from .result import Result as Result
from .search.best_first import Ranking as Ranking
from .space import Space as Space
from .strategy import Strategy as Strategy
from .tiles.problem import Tiles as Tiles
from .tree import NONE as NONE, Tree as Tree
from .view.events import Event as Event
from .view.replay import Replay as Replay
