from dataclasses import dataclass, field, replace

from adjudicator.frozen import frozen, is_mutable_dataclass


@frozen
class Move:
    piece: str
    path: tuple = ()
    remark: str = field(default="", compare=False, repr=False)


@frozen
class Retreat(Move):
    pass


def test_it_behaves_as_a_value():
    move = Move("1/I", ("0101",), "quickly")
    assert move == Move("1/I", ("0101",)) != replace(move, path=())
    assert len({move, Move("1/I", ("0101",)), Retreat("1/I", ("0101",))}) == 2
    assert repr(move) == "Move(piece='1/I', path=('0101',))"


def test_a_game_copies_only_the_dataclasses_that_can_change():
    @dataclass
    class Unit:
        at: str

    @dataclass(frozen=True)
    class Printed:
        strength: int

    assert [kind for kind in (Move, Retreat, Unit, Printed, dict) if is_mutable_dataclass(kind)] == [Unit]
