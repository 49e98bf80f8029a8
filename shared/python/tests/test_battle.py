import copy
import doctest
import json
import multiprocessing
import pickle
import threading
import time
from pathlib import Path

import ares_workbench as ares
import numpy as np
import pytest

ROOT = Path(__file__).parents[3]
PAIR = """<ares version="1"><scenario id="pair" width="40" height="9" turn-limit="{limit}">
  <army side="red" speed="0"><captain id="r" x="1" y="4" name="Zoë"><grunt id="g" x="2" y="4"/></captain></army>
  <army side="blue" speed="0"><captain id="b" x="38" y="4"/></army>
</scenario></ares>"""


def test_the_example_in_the_docstring_holds():
    assert doctest.testmod(ares) == (0, 4)


@pytest.mark.parametrize("scenario", ["duel", "village"])
def test_a_battle_is_the_players(game, player, scenario):
    summary = ares.Battle(game, scenario=scenario, seed=3, set={"red.lag": 9}).finish()
    assert summary == player("run", game, "--scenario", scenario, "--seed", 3, "--set", "red.lag=9", "--json")
    assert summary["shots"] > 0


def test_a_battle_of_many_men_is_the_players_too(tmp_path, player):
    (tmp_path / "big.xml").write_text(ares.generate(1, units=2500, forces="infantry"), encoding="utf-8")
    battle = ares.Battle(tmp_path / "big.xml")
    battle.step(40)
    assert battle.hash == player("run", tmp_path / "big.xml", "--turns", 40, "--json")["hash"]


def test_a_path_its_text_and_its_bytes_give_the_same_battle(tmp_path):
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + PAIR.format(limit=9)
    (tmp_path / "pair.xml").write_text(text, encoding="latin-1")
    for source in (tmp_path / "pair.xml", str(tmp_path / "pair.xml"), "\n " + text, text.encode("latin-1")):
        assert "Zoë" in ares.Battle(source).why("r")


def test_copies_pickles_and_dumps_go_on_as_the_original_does(game, tmp_path, player):
    battle = ares.Battle(game, "duel", 1)
    battle.step(60)
    battle.order("red-captain", "attack", np.int64(58), 28, tactic="pincer", via=[(30, 10)])
    battle.step(2)
    battle.dump(tmp_path / "d.xml")
    others = [battle.copy(), copy.deepcopy(battle), pickle.loads(pickle.dumps(battle))]
    others += [ares.Battle(tmp_path / "d.xml"), ares.Battle(battle.dump())]
    end = battle.finish()
    assert [other.turn for other in others] == [62] * 5
    assert [other.finish() for other in others] == [end] * 5
    assert player("run", tmp_path / "d.xml", "--json") == end != ares.Battle(game, "duel", 1).finish()


def test_a_dump_of_the_last_release_opens_with_a_warning_and_tells_what_comes_after():
    dumps = [
        it
        for it in sorted((ROOT / "tests/cli/stored").rglob("*.xml"))
        if b"<ares-dump" in it.read_bytes()[:400]
    ]
    with pytest.warns(ares.AresWarning, match="version 1 of the rules"):
        battle = ares.Battle(dumps[0])
    start = battle.turn
    battle.step(100)
    assert min(event["turn"] for event in battle.events()) > start
    with pytest.raises(ares.AresError, match="cannot be brought back"):
        battle.why(battle.units()["id"][0], 1)


def test_an_order_is_obeyed_and_its_note_is_told_until_he_is_released(game):
    battle = ares.Battle(game, "duel")
    battle.order("red-captain", "defend", x=10, y=50, note="out of <harm>'s\nway @ once")
    battle.step(400)
    captain = battle.units()[0]
    assert abs(captain["x"] - 10) + abs(captain["y"] - 50) < 12
    assert "out of <harm>'s way @ once" in battle.why("red-captain-3")
    battle.release("red-captain")
    battle.step(100)
    assert battle.belief("red-captain")["order"]["kind"] == "attack"
    assert "harm" not in battle.why("red-captain") and "harm" in battle.why("red-captain", 300)


def test_a_tactic_that_was_ordered_is_not_told_as_his_own_choice(game):
    battle = ares.Battle(game, "duel", seed=3)
    battle.order("red-captain", "attack", x=58, y=28, tactic="pincer")
    battle.step(150)
    assert "because he was ordered to use that tactic" in battle.why("red-captain")


def test_the_truth_is_the_players_track(game, player):
    battle = ares.Battle(game, "duel")
    battle.step(420)
    lines = player("run", game, "--scenario", "duel", "--turns", 420, "--track", "-").splitlines()
    track = [tuple(line.split(",")[1:6]) for line in lines if line.startswith("420,")]
    units = battle.units()
    assert 0 < len(track) < len(units)
    assert [
        tuple(map(str, row)) for row in units[units["alive"]][["id", "side", "x", "y", "facing"]].tolist()
    ] == track
    ground = battle.ground()
    assert ground.terrain.shape == (60, 80) and ground.passable[units["y"], units["x"]].all()
    assert ground.names[ground.terrain[15, 42]] == "forest"


def test_events_and_stories_are_the_players(game, player):
    battle = ares.Battle(game, "duel")
    battle.step(200)
    early = battle.events()
    battle.step(200)
    flags = (game, "--scenario", "duel")
    lines = player("run", *flags, "--turns", 400, "--events", "-").splitlines()
    assert early + battle.events(since=200) == [json.loads(line) for line in lines]
    assert {(it["unit"], it["kind"]) for it in battle.events(unit="red-captain", kind="decided")} == {
        ("red-captain", "decided")
    }
    assert battle.story("red-captain", 300) == player(
        "why", *flags, "--unit", "red-captain", "--turn", 300, "--json"
    )
    assert battle.why("blue-captain") + "\n" == player("why", *flags, "--unit", "blue-captain", "--turn", 400)


def test_a_belief_holds_a_rumour_until_he_has_seen_for_himself(game):
    battle = ares.Battle(game, "duel")
    battle.step(5)
    belief = battle.belief("red-captain")
    assert len(belief["contacts"]) == 0 and belief["groups"][["id", "men"]].tolist() == [("", 9)]
    assert len(belief["troops"]) == 10
    battle.step(300)
    assert "blue-captain" in battle.belief("red-captain")["groups"]["id"]


@pytest.mark.parametrize(
    ("attempt", "error", "message"),
    [
        (lambda _: ares.Battle("no-such.xml"), FileNotFoundError, "cannot read no-such.xml"),
        (lambda _: ares.Battle(b""), ares.AresError, "empty"),
        (
            lambda _: ares.Battle(PAIR.format(limit="soon")),
            ares.AresError,
            "<string>:1:61: error: turn-limit=",
        ),
        (lambda it: ares.Battle(it.dump()[:-200]), ares.AresError, "damaged"),
        (lambda it: ares.Battle(it.dump(), seed=5), ares.AresError, "with seed 0"),
        (lambda _: ares.Battle(ares.samples(), "dual"), ares.AresError, "the file has: village, duel"),
        (lambda _: ares.Battle(ares.samples(), set={"red.lagg": 1}), ares.AresError, "did you mean `lag`"),
        (lambda _: ares.Battle(ares.samples(), seed=-1), ares.AresError, "at least 0"),
        (lambda _: ares.generate(size=5000), ares.AresError, "past the limit"),
        (lambda it: it.step(1.5), TypeError, "whole number"),
        (lambda it: it.belief("rr"), ares.AresError, "the nearest id is `r`"),
        (lambda it: it.why("r", 7), ares.AresError, "only at turn 0"),
        (lambda it: it.order("g", "hold"), ares.AresError, "Grunt"),
        (lambda it: it.order("r", "charge", 1, 1), ares.AresError, "the choices are: move, attack"),
        (lambda it: it.order("r", "move", 1), ares.AresError, "both x and y"),
        (lambda it: it.order("r", "move", 40, 1), ares.AresError, "off the map"),
        (lambda it: it.order("r", "hold", fire_within=float("nan")), ares.AresError, "fire_within"),
        (lambda it: it.order("r", "hold", note="x" * 1001), ares.AresError, "past the limit"),
        (lambda it: (it.finish(), it.order("r", "hold")), ares.AresError, "the battle is over"),
        (lambda it: it.dump("no/such/folder.xml"), OSError, "no/such"),
    ],
)
def test_what_is_wrong_is_named(attempt, error, message):
    with pytest.raises(error, match=message):
        attempt(ares.Battle(PAIR.format(limit=9)))


def test_other_threads_run_while_it_fights():
    battle, calls = ares.Battle(PAIR.format(limit=100_000_000)), 0
    # Only a thread that runs in the middle of a step can find the battle in use.
    fighting = threading.Thread(target=battle.step, args=[3_000_000])
    fighting.start()
    while fighting.is_alive():
        try:
            _ = battle.turn
        except RuntimeError:
            calls += 1
        time.sleep(0)
    assert calls > 0 and battle.turn == 3_000_000


def hash_of_many(_):
    battle = ares.Battle(ares.generate(units=1500))
    battle.step(10)
    return battle.hash


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_can_fight_after_its_parent_has():
    here = hash_of_many(None)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(hash_of_many, [None]).get(120) == here
