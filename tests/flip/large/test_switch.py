"""When kernels switch to machine code, with a scripted clock and back end."""

import threading

import pytest

from unstamp.flip.large import jit
from unstamp.flip.large.backend import NoMachineCodeError, Source

COMPILING = 20


class World:
    """The clock and the back end. A kernel takes as many seconds as its argument says."""

    def __init__(self, cached=False, broken=False):
        self.cached, self.broken, self.time, self.asked = cached, broken, 100.0, []
        self.switch = jit.Switch(lambda: self.time, self)
        self.kernels = [Source(lambda seconds: self.wait(seconds), False) for _ in range(2)]

    def wait(self, seconds):
        self.time += seconds
        return "Python"

    def load(self, kernel, arguments):
        self.asked.append("load")
        return (lambda _: "loaded") if self.cached else None

    def compile(self, kernel, arguments, between_passes):
        self.asked.append("compile")
        if self.broken:
            raise NoMachineCodeError("it is broken")
        for _ in range(COMPILING):
            between_passes()
            self.time += 1
        return lambda _: "compiled"

    def run(self, *seconds, kernel=0):
        return [self.switch.call(self.kernels[kernel], (each,)) for each in seconds]


def test_cached_code_is_loaded_after_four_tenths_of_a_second():
    world = World(cached=True)
    assert world.run(0.39, 0.02, 0, 0) == ["Python", "Python", "loaded", "loaded"]
    assert world.asked == ["load"]


@pytest.mark.parametrize(("limit", "patience"), [(30, 6), (5, 2.5), (1, 1.5)])
def test_compiling_waits_for_the_patience_on_the_clock_of_the_limit(limit, patience, caplog):
    world = World()
    with world.switch.allowed(patience=jit.patience_for(limit)):
        assert world.run(patience - 0.1, 0.2, 0) == ["Python", "Python", "compiled"]
    assert world.run(0, kernel=1) == ["compiled"]
    assert world.asked == ["load", "compile", "load", "compile"]
    assert len(caplog.records) == 1


def test_time_outside_the_kernels_does_not_count():
    world = World(cached=True)
    world.run(0.1)
    world.wait(60)
    assert world.run(0.1, 0.1) == ["Python", "Python"]


def test_kernels_that_run_at_once_count_their_time_once():
    world = World(cached=True)
    outer = Source(lambda: world.run(0.3), False)
    world.switch.call(outer, ())
    assert world.run(0) == ["Python"]


def test_long_work_switches_before_it_starts():
    world = World()
    world.switch.expect(0.1)
    assert world.run(0) == ["Python"]
    world.switch.expect(0.13)
    assert world.run(0) == ["compiled"]


def test_the_clock_stands_still_while_compiling():
    world, seen = World(), []
    switch = world.switch
    with switch.allowed(
        patience=0, watcher=lambda: seen.append((switch.now(), switch.is_compiling))
    ):
        world.run(0)
    assert seen == [(100, False)] + [(100, True)] * COMPILING
    world.wait(1)
    assert (world.time, switch.now(), switch.is_compiling) == (101 + COMPILING, 101, False)


def test_a_watchers_own_error_comes_out_as_it_is(monkeypatch):
    world, error = World(), ValueError("mine")

    def watch():
        if world.switch.is_compiling:
            raise error

    def compile_as_numba_does(kernel, arguments, between_passes):
        try:
            between_passes()
        except Exception as caught:
            raise RuntimeError("failed in the pipeline") from caught

    monkeypatch.setattr(world.switch._backend, "compile", compile_as_numba_does)
    with pytest.raises(ValueError) as raised, world.switch.allowed(patience=0, watcher=watch):
        world.run(0)
    assert raised.value is error


def test_a_watcher_calls_the_compiler_off_and_the_clock_goes_on():
    world = World()

    def watch():
        if world.time > 103:
            raise jit.CalledOff

    with pytest.raises(jit.CalledOff), world.switch.allowed(patience=0, watcher=watch):
        world.run(0)
    assert (world.switch.now(), world.switch.is_compiling) == (100, False)
    assert world.run(0) == ["compiled"]


@pytest.mark.parametrize(("cached", "way"), [(False, "Python"), (True, "loaded")])
def test_where_it_may_not_compile_it_still_loads(cached, way):
    world = World(cached)
    with world.switch.allowed(may_compile=False):
        assert world.run(1000, 0, 0)[1:] == [way, way]
    assert world.asked == ["load"]


def test_a_back_end_that_fails_is_asked_once_and_told_of_once():
    world = World(broken=True)
    assert world.switch.news() is None
    assert world.run(10, 0) + world.run(0, kernel=1) == ["Python"] * 3
    assert world.asked == ["load", "compile"]
    assert [world.switch.news(), world.switch.news()] == ["it is broken", None]


@pytest.mark.parametrize(("broken", "may_compile"), [(True, True), (False, False)])
def test_work_too_large_for_python_is_not_begun(broken, may_compile):
    world = World(broken=broken)
    world.switch.expect(10)
    allowed = world.switch.allowed(may_compile=may_compile, may_interpret=False)
    with pytest.raises(jit.CalledOff), allowed:
        world.run(500)
    assert world.time == 100


def test_work_goes_on_as_python_while_switching_does_not_pay_yet():
    world = World()
    with world.switch.allowed(may_interpret=False):
        assert world.run(0) == ["Python"]


def test_an_allowance_is_its_threads_own_and_gives_way_to_the_one_before():
    world, elsewhere = World(), []
    world.switch.expect(10)
    with world.switch.allowed(may_compile=False):
        with world.switch.allowed():
            pass
        assert world.run(0) == ["Python"]
        thread = threading.Thread(target=lambda: elsewhere.extend(world.run(0, kernel=1)))
        thread.start()
        thread.join()
    assert elsewhere == ["compiled"]
