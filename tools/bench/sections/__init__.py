"""The sections, in the order they run. Each takes the bench and yields the rows to print."""

from collections.abc import Callable, Iterator

from tools.bench.bench import Bench
from tools.bench.report import Row
from tools.bench.sections import (
    full_room,
    helper,
    history,
    imports,
    league,
    memory,
    requests,
    rooms,
    rush,
    scale,
    set_guess,
    set_report,
    solver,
    stalled,
    throughput,
    visit,
)

SECTIONS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "requests": requests.measure,
    "visit": visit.measure,
    "set-guess": set_guess.measure,
    "stalled": stalled.measure,
    "scale": scale.measure,
    "history": history.measure,
    "helper": helper.measure,
    "league": league.measure,
    "set-report": set_report.measure,
    "imports": imports.measure,
    "memory": memory.measure,
    "solver": solver.measure,
    "throughput": throughput.measure,
    "rush": rush.measure,
    "full-room": full_room.measure,
    "rooms": rooms.measure,
}
