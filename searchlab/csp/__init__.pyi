from .network.classics import colouring as colouring, cryptarithm as cryptarithm, queens as queens
from .network.problem import Problem as Problem
from .network.result import Result as Result
from .network.view.replay import Replay as Replay
