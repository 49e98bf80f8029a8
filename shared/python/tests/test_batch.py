import csv
import io
import shutil
from concurrent.futures import ProcessPoolExecutor

import ares_workbench as ares
import pytest
from distributed import Client, LocalCluster

DESIGN = {
    "seeds": range(6),
    "vary": {"red.lag": [1, 30], "red-captain.tactics": ["frontal", ["pincer", "trident"]]},
    "set": {"blue.armor": 0.1},
    "swap_sides": True,
}
FLAGS = [
    "--seeds",
    "0..6",
    "--vary",
    "red.lag=1,30",
    "--set",
    "blue.armor=0.1",
    "--swap-sides",
    "--scenario",
    "duel",
    "--out",
    "-",
]


def as_text(rows):
    return [{key: "" if value is None else str(value) for key, value in row.items()} for row in rows]


def test_the_rows_and_the_file_are_the_commands(game, player, tmp_path):
    rows = ares.batch(game, "duel", **DESIGN, out=tmp_path / "rows.csv")
    text = player("batch", game, *FLAGS, "--vary", "red-captain.tactics=frontal,pincer trident")
    assert (tmp_path / "rows.csv").read_text() == text
    assert [rows[-1][key] for key in ("seed", "red.lag", "red-captain.tactics")] == [
        5,
        30,
        ["pincer", "trident"],
    ]
    assert [row["hash"] for row in rows] == [row["hash"] for row in csv.DictReader(io.StringIO(text))]


def test_so_are_those_of_generated_maps_and_sampled_ranges(player):
    rows = ares.batch(maps=range(3, 6), size=60, units=20, vary={"red.armor": "0..0.5"}, samples=3, turns=400)
    flags = "--maps 3..6 --size 60 --units 20 --vary red.armor=0..0.5 --samples 3 --turns 400 --out -"
    assert as_text(rows) == list(csv.DictReader(io.StringIO(player("batch", *flags.split()))))
    assert len(rows) == 9 and isinstance(rows[0]["red.armor"], float)


def test_processes_give_the_same_rows(game):
    with ProcessPoolExecutor(2) as executor:
        assert ares.batch(game, "duel", **DESIGN, executor=executor) == ares.batch(game, "duel", **DESIGN)


def test_a_dask_cluster_gives_the_same_rows_without_sharing_the_folder(game, tmp_path, monkeypatch):
    shutil.copy(game, tmp_path / "only-here.xml")
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        monkeypatch.chdir(tmp_path)
        spread = ares.batch("only-here.xml", "duel", **DESIGN, executor=client.get_executor())
    assert spread == ares.batch("only-here.xml", "duel", **DESIGN) and len(spread) == 48


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"vary": {"red.lag": [1, "soon"]}}, "`soon` is not a number"),
        ({"vary": {"red.lag": range(10**9)}}, "limit of 4096"),
        ({"vary": {"red.lag": "9..1"}}, "lower number first"),
        ({"maps": range(2)}, "either a game file or"),
        ({"seeds": [-1]}, "at least 0"),
    ],
)
def test_a_faulty_batch_is_refused_before_any_battle(game, arguments, message):
    with pytest.raises(ares.AresError, match=message):
        ares.batch(game, "duel", **{"seeds": range(2), **arguments})


def test_a_file_that_is_there_is_replaced_only_by_force(game, tmp_path):
    out = tmp_path / "rows.csv"
    out.write_text("a day's work")
    with pytest.raises(FileExistsError):
        ares.batch(game, "duel", seeds=[0], turns=1, out=out)
    assert out.read_text() == "a day's work"
    ares.batch(game, "duel", seeds=[0], turns=1, out=out, force=True)
    assert out.read_text().startswith("seed,")
