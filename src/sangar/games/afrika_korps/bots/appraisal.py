"""One side's view of a position: its bands, their missions, and the obstacles in their way."""

from functools import cached_property

from sangar.games.afrika_korps.bots.bands import Band, bands, conveyance
from sangar.games.afrika_korps.bots.danger import Danger
from sangar.games.afrika_korps.bots.missions import Aims, Mission, stay
from sangar.games.afrika_korps.bots.routes import Navigator
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import State

_BREACHES = 2
"""The most that are worked on at once."""


class Appraisal:
    """It holds good for any draft of the position in which nothing has moved."""

    def __init__(self, state: State, side: str) -> None:
        self.state, self.side = state, side
        self.navigator = Navigator(state)
        self.aims = Aims(state, side, self.navigator)
        self.danger = Danger(state, self.aims.enemies)
        self.guards = ids(self.aims.guards())
        self.bands = [self._without_guards(band) for band in bands(state, side)]
        self._band_of = {p.id: band for band in self.bands for p in band.leaders + band.units}
        self._missions = {
            piece.id: mission
            for band, mission in zip(self.bands, self.aims.share_out(self.bands), strict=True)
            for piece in band.leaders + band.units
        }
        self._missions |= {id: stay(state.pieces[id]) for id in self.guards}
        self.breaches: list[Hex] = []
        self._send_sappers()

    def band(self, piece: Piece) -> Band:
        return self._band_of.get(piece.id) or Band([], [piece])

    def mission(self, piece: Piece) -> Mission:
        """A carrier has its load's."""
        riders = self.state.passengers(piece) if piece.type.is_transport else []
        return self._missions.get(riders[-1].id if riders else piece.id) or stay(piece)

    @cached_property
    def lanes(self) -> dict[Hex, bool]:
        """The obstacles on the bands' ways, and whether vehicles come by each."""
        works, found = self.state.obstacles, dict[Hex, bool]()
        if not any(works):
            return found
        for band in self.bands:
            for unit in band.units:
                mover, mission = conveyance(self.state, unit), self.mission(unit)
                if mission.kind == "hold" or not mover.type.move:
                    continue
                for hex in self.navigator.way(mover, mission.goal).path(mover.at):
                    wired = hex in works.wire and hex != mover.at
                    if wired or hex in works.ditches or hex in works.minefields:
                        found[hex] = found.get(hex, False) or mover.type.is_vehicle
        return found

    def _without_guards(self, band: Band) -> Band:
        rest = [unit for unit in band.units if unit.id not in self.guards]
        return band._replace(units=rest) if rest else band

    def _send_sappers(self) -> None:
        """The quickest worker goes to each breach, and its band with it until it is there."""
        works = self.state.obstacles
        ditches = [hex for hex, driven in self.lanes.items() if driven and hex in works.ditches]
        mines = [hex for hex in self.lanes if hex in works.minefields]
        ditches.sort(key=lambda hex: -works.ditches[hex])
        mines.sort(key=lambda hex: not self.state.units(hex, self.side))
        free = [
            unit
            for band in self.bands
            for unit in band.units
            if unit.state == "good" and unit.type.kind == "foot" and unit.id not in self.guards
        ]
        for hex in ditches[:1] + mines[: _BREACHES - len(ditches[:1])]:
            able = [
                unit
                for unit in free
                if (unit.type.fills_ditch if hex in ditches else "engineer" in unit.type.traits)
            ]
            times = [self.navigator.turns(u, (hex,)) + u.type.fills_ditch for u in able]
            if able and min(times) < self.aims.turns_left:
                sapper = able[times.index(min(times))]
                free.remove(sapper)
                self._send(sapper, hex)

    def _send(self, sapper: Piece, hex: Hex) -> None:
        band = self.band(sapper)
        self.breaches.append(hex)
        if sapper.at != hex:
            for piece in band.leaders + band.units:
                if self._missions[piece.id].kind != "work":
                    self._missions[piece.id] = Mission("escort", (hex,))
        self._missions[sapper.id] = Mission("work", (hex,))
