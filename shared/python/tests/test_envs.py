import pickle
from pathlib import Path

import ares_workbench as ares
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

MEDIA = Path(__file__).parents[3] / "media"
RANKS = ["captain", "colonel", "general"]
# The sniper kills whoever is within 8 tiles, and nobody else can fire. `a` stands there, and his men do not.
SNIPED = """<ares version="1"><scenario id="sniped" width="90" height="20" turn-limit="2000">
  <army side="red" range="0" morale="1" lag="3"><colonel id="k" speed="0" x="{colonel}" y="8">
    <captain id="a" x="{captain}" y="10"><grunt id="a1" x="20" y="10"/><grunt id="a2" x="20" y="11"/></captain>
    <captain id="b" x="5" y="15"><grunt id="b1" x="5" y="16"/></captain>
  </colonel></army>
  <army side="blue" facing="270" speed="0" accuracy="1" range="8" morale="1">
    <captain id="sniper" x="{sniper}" y="10"><order kind="hold"/></captain>
  </army>
</scenario></ares>"""


def sniped(colonel=2, captain=19, sniper=80):
    return SNIPED.format(colonel=colonel, captain=captain, sniper=sniper)


def play_at_random(env, seed):
    """Gives what each step gave."""
    dice, (observations, _) = np.random.default_rng(seed), env.reset(seed=seed)
    while env.agents:
        legal = {it: np.flatnonzero(observations[it]["action_mask"]) for it in env.agents}
        step = env.step({it: dice.choice(legal[it]) for it in env.agents if dice.random() < 0.3})
        observations = step[0]
        yield step


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rank", RANKS)
def test_pettingzoos_own_tests_pass(game, rank):
    parallel_api_test(ares.parallel_env(game, scenario="village", side="red", rank=rank), num_cycles=1000)
    parallel_seed_test(lambda: ares.parallel_env(game, scenario="village", side="blue", rank=rank))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_can_be_taken_in_turns(game):
    api_test(parallel_to_aec(ares.parallel_env(game, "bridge", render_mode="rgb_array")), num_cycles=300)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("officer", ["red-captain-1", "blue-colonel-2", "red-general"])
def test_gymnasiums_own_test_passes(game, officer):
    env = gymnasium.make("ares_workbench/Officer-v0", source=game, scenario="village", officer=officer)
    check_env(env.unwrapped)


@pytest.mark.parametrize("file", ["missions.xml", "infantry.xml", "combined.xml"])
@pytest.mark.parametrize("rank", ["captain", "colonel"])
def test_legal_actions_are_taken_and_the_player_replays_the_battle(file, rank, tmp_path, player):
    env = ares.parallel_env(MEDIA / file, rank=rank, max_turns=900)
    for observations, _, _, _, infos in play_at_random(env, 1):
        assert all(env.observation_space(agent).contains(it) for agent, it in observations.items())
        assert not any(info["illegal"] for info in infos.values())
    env.battle.dump(tmp_path / "d.xml")
    agent = env.possible_agents[0]
    story = player("why", tmp_path / "d.xml", "--unit", agent, "--turn", 600, "--json")
    assert story["whole"] and story == env.battle.story(agent, 600)
    assert len(env.battle.events(kind="instructed")) > 5


def test_a_note_is_told_of_the_officer_and_of_the_men_whom_his_order_moves(tmp_path, player):
    env = ares.parallel_env(sniped(), rank="colonel")
    env.reset(seed=0)
    env.note("k", "b is to go <north> & wait")
    env.step({"k": ares.Order("move", 10, 2, to="b")})
    env.note("k", "all is well")
    env.step({})
    env.battle.dump(tmp_path / "d.xml")
    assert "b is to go <north> & wait" in player("why", tmp_path / "d.xml", "--unit", "b1")
    assert "all is well" in player("why", tmp_path / "d.xml", "--unit", "k")
    assert "all is well" not in player("why", tmp_path / "d.xml", "--unit", "k", "--turn", 20)
    assert "north" not in env.battle.why("a1")


def test_an_order_takes_the_lag_and_is_not_sent_twice():
    env = ares.parallel_env(sniped(), rank="colonel", turns_per_step=1)
    env.reset(seed=0)
    has_it = []
    for _ in range(6):
        env.step({"k": "troop 1: move east"})
        has_it.append(env.battle.belief("b")["order"] is not None)
    assert has_it == [False] * 3 + [True] * 3 and env.troops["k"] == ["a", "b"]
    assert len(env.battle.events(unit="k", kind="ordered")) == 1


def test_an_observation_does_not_change_with_what_he_cannot_know():
    seen = []
    for sniper in (80, 60):
        env = ares.parallel_env(sniped(sniper=sniper), max_turns=600)
        env.reset(seed=0)
        steps = [env.step({"a": "move east"}) for _ in range(40)]
        seen.append([np.concatenate(list(step[0]["a"].values())) for step in steps if "a" in step[0]])
    parting = next(at for at, pair in enumerate(zip(*seen, strict=False)) if not np.array_equal(*pair))
    first_sight = min(it["turn"] for it in env.battle.events(kind="sighted") if it["unit"].startswith("a"))
    assert 10 * (parting + 1) >= first_sight > 20


def test_the_agent_goes_on_as_the_successor_and_ends_with_the_last_man():
    env = ares.parallel_env(sniped(captain=74))
    env.reset(seed=0)
    holders, rewards, has_ended = [], 0, False
    while not has_ended:
        has_men = holders[-1:] in (["a1"], ["a2"])
        observations, reward, terminated, truncated, infos = env.step(
            {"a": ares.Order("move", 78, 10)} if has_men else {}
        )
        if infos["a"]["holder"] is None:
            assert not observations["a"]["observation"].any() and observations["a"]["action_mask"].sum() == 1
        holders.append(infos["a"]["holder"])
        rewards, has_ended = rewards + reward["a"], terminated["a"] or truncated["a"]
    assert holders[holders.index("a1") - 1] is None
    assert terminated["a"] and not truncated["a"] and env.agents == ["b"]
    assert rewards == pytest.approx(-3 / 6)


def test_a_captain_who_moves_up_leaves_the_agent_to_his_senior_man():
    env = ares.parallel_env(sniped(colonel=75))
    env.reset(seed=0)
    infos = [env.step({})[4] for _ in range(100)][-1]
    assert env.battle.belief("a")["rank"] == "colonel" and infos["a"]["holder"] == "a1"


def test_time_running_out_truncates_and_a_win_terminates(game):
    env = ares.officer_env(game, "duel", officer="red-captain", max_turns=25)
    env.reset(seed=0)
    assert [env.step(0)[2:4] for _ in range(3)] == [(False, False)] * 2 + [(False, True)]
    assert env.battle.turn == 25

    env = ares.officer_env(game, "duel", officer="red-captain", set={"red.armor": 0.95})
    env.reset(seed=0)
    steps = [env.step("attack enemy 0")]
    while not any(steps[-1][2:4]):
        steps.append(env.step(ares.Order("patrol", 79, 30) if steps[-1][4]["illegal"] else "attack enemy 0"))
    assert steps[-1][2] and env.battle.winner == "red"
    assert sum(step[1] for step in steps) == pytest.approx(1 + env.battle.summary()["alive"]["red"] / 11)


def test_a_worth_of_ones_own_gives_the_rewards(game):
    env = ares.officer_env(
        game, "duel", officer="red-captain", worth=lambda battle, agent: battle.belief(agent)["x"]
    )
    observation, _ = env.reset(seed=0)
    assert env.unpack(observation)["enemies"][0][["rumour", "east"]].tolist() == (1, 44 / 64)
    assert sum(env.step("move east")[1] for _ in range(9)) == env.battle.belief("red-captain")["x"] - 14 > 0


def test_a_faulty_action_sends_nothing_and_an_illegal_one_is_flagged():
    env = ares.parallel_env(sniped())
    env.reset(seed=0)
    before = env.battle.hash
    for faulty in (
        len(env.action_names),
        -1,
        "dance",
        ares.Order("move", 500, 1),
        ares.Order("hold", to="a"),
    ):
        with pytest.raises(ares.AresError):
            env.step({"a": "move east", "b": faulty})
    assert env.battle.hash == before
    infos = env.step({"a": "attack enemy 0", "b": "hold"})[4]
    assert [infos[agent]["illegal"] for agent in "ab"] == [True, False]


def test_a_pickled_environment_goes_on_alike_and_draws_both_armies(game):
    env = ares.parallel_env(game, "duel", render_mode="rgb_array")
    env.reset(seed=2)
    env.step({"red-captain": "attack enemy 0 by pincer"})
    twin = pickle.loads(pickle.dumps(env))
    assert env.step({})[1] == twin.step({})[1] and env.battle.hash == twin.battle.hash
    picture = env.render()
    assert picture.shape == (480, 640, 3) and picture.dtype == np.uint8
    for man in env.battle.units():
        red, _, blue = picture[8 * man["y"] + 4, 8 * man["x"] + 4]
        assert (red > blue) == (man["side"] == "red")


def test_a_step_before_the_start_and_too_long_a_note_are_refused_at_once(game):
    env = ares.parallel_env(game, "duel")
    with pytest.raises(ares.AresError, match="reset"):
        env.step({})
    env.reset(seed=0)
    with pytest.raises(ares.AresError, match="limit"):
        env.note("red-captain", "a" * 1001)
    assert not env.step({"red-captain": "attack enemy 0"})[4]["red-captain"]["illegal"]
