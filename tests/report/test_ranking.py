import re
import shutil
import sys
from itertools import permutations
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from support import DATA, rows_of
from test_statistics import GAVE_UP, runs_of

import searchlab
from searchlab.report.answers import Answers
from searchlab.report.pairs import Pairs
from searchlab.report.ranking import Ranking
from searchlab.report.study import Study
from searchlab.running import supervisor
from searchlab.sudoku.family import Sudoku

STEPS, SECONDS = Sudoku.schema.metrics
QUICK = ("--engine", "python")


def answers_to(runs):
    study = Study(runs, Sudoku.schema)
    return Answers(study, Ranking.of(study), Pairs.of(study, study.present[0]))


def places(metric, folder="o"):
    rows = rows_of(f"{folder}/ranking.csv")
    return {row["strategy"]: row["place"] for row in rows if row["metric"] == metric}


def compare(cli, words):
    done = cli("compare", *words.split(), "--out", "o")
    lines = (done.out + done.err).splitlines()
    assert len(lines) <= 30 and max(map(len, lines)) <= 100
    return done, " ".join(done.out.split())


def test_whoever_finishes_few_does_not_share_first_place(cli):
    _, text = compare(cli, "classic --strategies dfs,dlx,logic,bfs --max-steps 3000")
    assert places("steps") == {"logic": "1", "dlx": "2", "dfs": "3", "bfs": "4"}
    assert [places("seconds")[name] for name in ("dfs", "bfs")] == ["3", "4"]
    assert "dfs gave up on 9 puzzles and bfs on 10." in text


def test_giving_up_does_not_move_cost_or_memory(cli):
    _, text = compare(cli, "8puzzle --strategies ids,astar --max-steps 5000000")
    assert places("peak_stored") == {"ids": "1", "astar": "2"}
    assert places("cost") == {"ids": "1", "astar": "1"}
    assert [row["optimal"] for row in rows_of("o/summary.csv")] == ["1", "1"]
    assert re.search(r"peak stored: ids, ahead of astar by a factor of \S+ \(clear\)", text)
    (cost,) = (row for row in rows_of("o/verdicts.csv") if row["metric"] == "cost")
    assert (cost["wins"], cost["losses"]) == ("0", "0")


def test_on_mazes_the_best_optimal_search_is_the_first_answer(cli):
    done, text = compare(cli, "mazes --engine python")
    assert places("steps") == {"greedy": "1", "astar": "2", "bfs": "3", "ucs": "3", "dfs": "5"}
    assert places("cost") == {"bfs": "1", "ucs": "1", "astar": "1", "greedy": "4", "dfs": "5"}
    assert text.startswith(
        "bfs, ucs and astar found the cheapest known path every time. Fewest steps of those: astar"
    )
    assert re.search(r"of all: greedy, .* \(clear\), but at 1.11 times the cost", text)
    assert "warning" not in done.err
    runs = searchlab.load_runs("o").pivot(index="number", columns="strategy", values="steps")
    figures = {r["strategy"]: r["ratio"] for r in rows_of("o/ranking.csv")[:5]}
    assert float(figures["dfs"]) == pytest.approx(geometric_mean(runs["dfs"] / runs.min(axis=1)))
    assert "the heuristic here was manhattan" in Path("o/report.html").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="the programs are shell commands")
def test_a_wrong_answer_is_wrong_and_a_crash_a_crash(cli):
    right = searchlab.solve("easy1").solution.line
    programs = {"right": f"echo {right}", "bad": f"echo {right[::-1]}", "boom": "false"}
    done = cli("compare", "easy1", *(f"--program={n}={c}" for n, c in programs.items()), "--out=o")
    assert places("process_seconds") == {"right": "1", "bad": "", "boom": ""}
    assert "bad gave a wrong answer on 1 puzzle; boom crashed on 1 puzzle." in done.lines
    rows = [line.split("|")[1:] for line in Path("o/summary.md").read_text().splitlines()[:5]]
    table = {row[0].strip(): [cell.strip() for cell in row] for row in rows}
    shown = [table["strategy"].index(c) for c in ("gave up", "wrong", "crashed", "median time")]
    assert [table["bad"][at] for at in shown] == ["0", "1", "0", "wrong"]
    assert [table["boom"][at] for at in shown] == ["0", "0", "1", "crashed"]


def test_one_instance_has_exact_counts_and_places(cli):
    done, text = compare(cli, "romania --engine python")
    assert "inconclusive" not in text + Path("o/report.html").read_text()
    assert text.startswith("ucs and astar found the cheapest known path.")
    assert "ahead of ucs by a factor of 1.67 (too few instances)" in text
    assert re.search(r"\nastar +1 of 1 +100% +12 +5 +\*418 ", done.out)
    assert "warning" not in done.err


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.integers(1, 4).flatmap(
        lambda size: st.lists(
            st.lists(st.none() | st.integers(0, 6), min_size=size, max_size=size),
            min_size=2,
            max_size=4,
        )
    )
)
def test_places_follow_the_figures_and_dominance(counts):
    steps = {f"s{at}": own for at, own in enumerate(counts)}
    table = Ranking.of(Study(runs_of(**steps), Sudoku.schema)).table.query("metric == 'steps'")
    rows = {row.strategy: row for row in table.dropna(subset="place").itertuples()}
    assert rows.keys() == {name for name, own in steps.items() if set(own) != {GAVE_UP}}
    for one, other in permutations(rows.values(), 2):
        keys = [(-row.finished, row.ratio) for row in (one, other)]
        assert (one.place < other.place) == (keys[0] < keys[1])
        both = list(zip(steps[one.strategy], steps[other.strategy], strict=True))
        if all(a is b is GAVE_UP or (GAVE_UP not in (a, b) and a >= b) for a, b in both):
            assert one.place >= other.place


def test_few_reports_on_equal_strategies_call_a_lead_clear():
    random, claims = np.random.default_rng(0), 0
    for _ in range(60):
        counts = np.exp(random.normal(7, 1, (3, 12))).round()
        steps = [[GAVE_UP if n > 4000 else n for n in own] for own in counts]
        pairs = Pairs.of(Study(runs_of(**dict(zip("abc", steps, strict=True))), Sudoku.schema), "a")
        claims += any(one.lead for one in [*pairs.every, *pairs.against_baseline])
    assert claims <= 3


def test_a_lead_is_a_fact_and_the_test_says_whether_it_holds():
    runs = runs_of(one=[90, 110] * 6, other=[111, 90] * 6, slow=[900] * 12)
    answers = answers_to(runs)
    assert answers.ranking.places("steps") == {1: ["one"], 2: ["other"], 3: ["slow"]}
    assert answers.lead(STEPS).endswith("ahead of other by a factor of 1.005 (too close to call).")
    assert answers.lead(STEPS, ["one", "slow"]).endswith("(clear).")


def test_times_from_different_engines_are_not_ranked_together():
    runs = runs_of(one=[10] * 8, twin=[20] * 8, other=[5] * 8)
    runs.loc[runs["strategy"] == "other", "engine"] = "python"
    assert answers_to(runs).ranking.places("seconds") == {1: ["one"], 2: ["twin"]}
    assert "not known" in answers_to(runs[runs["strategy"] != "twin"]).lead(SECONDS)


def test_one_wrong_repeat_is_not_hidden_by_the_median():
    runs = runs_of(3, one=[10], other=[20]).assign(reason="")
    runs.loc[0, ["status", "reason"]] = "error", "one returned a wrong grid: r1c1 is empty"
    assert answers_to(runs).headline()[-1] == ("one gave a wrong answer on 1 puzzle.")


def test_a_depth_comes_only_from_a_path_known_to_be_cheapest(cli):
    cli("compare", "8puzzle", "--strategies", "greedy,bfs", "--max-steps", 3000, "--out", "o")
    runs = searchlab.load_runs("o").query("status == 'solved'")
    depths = {int(row["depth"]) for row in rows_of("o/depths.csv")}
    assert depths == set(runs["length"][runs["strategy"] == "bfs"]) != set(runs["length"])
    cli("compare", "romania", "--strategies", "bfs,greedy", *QUICK, "--out", "roads")
    assert rows_of("roads/depths.csv") == []


def test_a_long_name_does_not_widen_the_table(cli):
    names = ",".join(f"astar+manhattan+oldest+weight=1.00000000{n}" for n in range(5))
    assert len(cli("compare", "romania", *QUICK, "--verbose").lines) > 30
    done = cli("compare", "mazes", "--strategies", names, *QUICK)
    assert max(map(len, (done.out + done.err).splitlines())) <= 100


def test_an_old_folder_gives_the_new_report(cli):
    shutil.copytree(DATA / "format1/results", "o")
    assert cli("report", "o").lines[0].startswith("Fewest steps: mrv, ahead of ")
    assert list(rows_of("o/ranking.csv")[0]) == ["metric", "place", "strategy", "ratio", "finished"]


def test_a_stall_does_not_decide_a_short_runs_time(monkeypatch):
    from searchlab.api.experiments import comparison_setup
    from searchlab.core.budget import Budget
    from searchlab.kinds.choice import choose_kind

    kind = choose_kind([], None, {})
    setup = comparison_setup(kind, [kind.family().catalogue.resolve("dlx")], Budget(), "python", 0)
    solver, run, timings = setup.solver(), supervisor.Supervisor.run, [0.2, 0.001]

    def stalling(*arguments, **options):
        return run(*arguments, **options)._replace(seconds=timings.pop(0))

    monkeypatch.setattr(supervisor.Supervisor, "run", stalling)
    assert solver.search(searchlab.puzzle("easy1")).seconds == 0.001
