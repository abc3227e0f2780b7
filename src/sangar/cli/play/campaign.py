"""A campaign at the terminal: choosing a force before each battle, and telling what followed."""

import json
import os.path
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from secrets import token_hex
from typing import Any

from sangar import campaigns, catalog
from sangar.campaigns import Course, Muster, SavedCampaign, saves
from sangar.campaigns.progress import RULE
from sangar.campaigns.telling import Narrator
from sangar.cli.play.game import TerminalGame, refuse_typed_dice_under_fog, with_dice
from sangar.cli.play.keywords import keyword_of
from sangar.cli.play.saving import Saver
from sangar.cli.terminal import Terminal
from sangar.core import Dice, JsonObject, Match, Message, Refusal, SangarError
from sangar.core.atomic import write_atomically
from sangar.files.user_text import quoted
from sangar.interfaces.views import TextTable

KEYWORDS = ("replace", "field", "rest", "story", "fight", "suggest", "help", "save", "quit")


class CampaignSaver(Saver):
    """Saves the whole campaign, with the battle under way."""

    def __init__(self, saved: SavedCampaign, opened_from: Path | None) -> None:
        self.saved = saved
        self._begin(opened_from)

    @property
    def game_id(self) -> str:
        return self.saved.progress.campaign.file.game

    @property
    def is_over(self) -> bool:
        return self.saved.progress.battle is None

    def write(self, file: Path) -> None:
        match = self.saved.match
        content = json.dumps(
            saves.written(self.saved, match.as_json() if match else None), ensure_ascii=False
        )
        write_atomically(file, content.encode(), private=True)

    def _moment(self) -> object:
        return self.saved.match.log if self.saved.match else self.saved.course


class TerminalCampaign:
    def __init__(
        self, terminal: Terminal, saver: CampaignSaver, seed: int | None, dice: list[int] | None
    ) -> None:
        """With `dice`, the players roll their own, and these come first."""
        self.terminal = terminal
        self.saver = saver
        self.tell = Narrator(saver.saved.progress.campaign, terminal.words)
        self._seed = seed
        self._dice = dice

    @property
    def progress(self) -> campaigns.Progress:
        return self.saver.saved.progress

    @property
    def course(self) -> Course:
        return self.saver.saved.course

    def run(self, play_on: Callable[[TerminalGame], None]) -> None:
        """Plays until the campaign ends or a player leaves."""
        file, say = self.progress.campaign.file, self.terminal.say
        say(self.tell.name(file.title), "bold underline")
        if not self.progress.fought:
            say(self.tell.words.text(file.briefing))
        while self.progress.battle:
            match = self.saver.saved.match or self._prepare()
            if match is None:
                return
            bots = {s: catalog.bot(name, self._seed_of(s)) for s, name in self.course.bots.items()}
            play_on(TerminalGame(self.terminal, match, bots, self.saver))
            if match.to_act is not None:
                return
            self._finish(match)
        ending = self.progress.ending
        assert ending
        say()
        say(f"{self.tell.result(ending.winner)}: {self.tell.name(ending.title)}", "bold")
        say(self.tell.words.text(ending.story))

    def as_json(self) -> JsonObject:
        progress = self.progress
        return {
            "result": progress.ending and progress.ending.winner,
            "next": progress.battle and progress.battle.id,
            "points": dict(progress.points),
            "battles": [
                {"id": r.battle, "result": r.result, "level": r.level} for r in progress.fought
            ],
            "replacements": dict(progress.replacements),
            "units": {
                side: {
                    unit.entry.id: {"strength": unit.strength, "experience": unit.experience}
                    for unit in progress.roster(side)
                }
                for side in progress.campaign.sides
            },
        }

    def _seed_of(self, side: str) -> str:
        if self._seed is None:
            return token_hex()
        return f"{self._seed}/{self.progress.next_battle.id}/{side}"

    def _keep(self, match: Match[Any] | None = None, **changes: object) -> None:
        course = self.course.model_copy(update=changes)
        self.saver.saved = self.saver.saved._replace(course=course, match=match)
        self.saver.save()

    def _prepare(self) -> Match[Any] | None:
        """The next battle, once each side has chosen. None if a player leaves first."""
        progress, battle, bots = self.progress, self.progress.next_battle, self.course.bots
        self.terminal.say()
        self.terminal.say(self.tell.name(battle.title), "bold underline")
        self.terminal.say(self.tell.words.text(battle.story))
        for side in progress.campaign.sides:
            if side in self.course.musters:
                continue
            if side in bots:
                muster = campaigns.bot_muster(
                    progress, side, bots[side], Random(self._seed_of(side))
                )
            elif (chosen := MusterPrompt(self, side).run()) is None:
                return None
            else:
                muster = chosen
                if not bots and self.terminal.interactive:  # the other player must not read it
                    self.terminal.clear()
            self._keep(musters={**self.course.musters, side: muster})
        game, dice = progress.game(self.course.musters, self.course.fog), self._dice
        if dice is None:
            match = Match.begin(game, Dice.seeded(self._seed, battle.id))
        else:
            refuse_typed_dice_under_fog(game)
            match = with_dice(
                self.terminal, game, lambda: Match.begin(game, Dice.scripted(dice)), dice.extend
            )
        self._keep(match)
        return match

    def _finish(self, match: Match[Any]) -> None:
        record = self.progress.record_of(self.course.musters, match)
        self.saver.saved = self.saver.saved._replace(progress=self.progress.after(record))
        self._keep(fought=[*self.course.fought, record], musters={})
        if match.dice.secret is None:
            self._dice = list(match.dice.script[match.dice.rolled :])
        chapter = self.tell.chapter(record, self.progress.campaign.sides[0])
        self.terminal.say()
        self.terminal.say(f"{chapter.title}: {chapter.result}", "bold")
        for line in filter(None, (chapter.story, self.tell.score(self.progress))):
            self.terminal.say(line)


class MusterPrompt:
    """Asks one side for its replacements and its force. It starts from the computer's choice."""

    def __init__(self, campaign: TerminalCampaign, side: str) -> None:
        self._campaign, self._side = campaign, side
        self._terminal, self._tell, self._progress = (
            campaign.terminal,
            campaign.tell,
            campaign.progress,
        )
        self._muster = campaigns.best_muster(self._progress, side)
        self._warned = False

    def run(self) -> Muster | None:
        stakes = self._tell.stakes(self._progress.next_battle, self._side)
        points = self._progress.next_battle.points
        self._terminal.table(
            TextTable(self._tell.words("campaign.tell.worth", points=points), [], stakes)
        )
        self._show()
        self._help([])
        actions: Mapping[str | None, Callable[[list[str]], None]] = {
            "replace": self._replace,
            "field": self._field,
            "rest": self._rest,
            "story": self._story,
            "suggest": self._suggest,
            "save": self._save,
        }
        while True:
            first, *rest = self._terminal.ask(">").split() or ["#"]
            word = keyword_of(first, KEYWORDS)
            if word == "fight":
                return self._muster
            if word == "quit" and self._may_leave():
                return None
            try:
                if word != "quit" and not first.startswith("#"):
                    actions.get(word, self._help)(rest)
            except SangarError as error:
                self._terminal.error(error.worded(self._tell.words))

    def _may_leave(self) -> bool:
        if self._warned or not (self._terminal.interactive and self._campaign.saver.unsaved):
            return True
        self._terminal.say(self._tell.words("cli.play.unsaved"), "yellow")
        self._warned = True
        return False

    def _show(self) -> None:
        tell, progress, muster, side = self._tell, self._progress, self._muster, self._side
        battle, words = progress.next_battle, self._tell.words
        rows = [
            [
                id,
                tell.name(unit.entry.name),
                tell.name(unit.profile.type_name),
                f"{unit.strength}/{unit.profile.full}"
                + (f" (+{added})" if (added := muster.replacements.get(id)) else ""),
                f"{unit.experience} {tell.grade(unit.grade) if unit.grade else ''}".strip(),
                words("campaign.terminal.yes") if id in muster.fielded else "",
            ]
            for id, unit in progress.mustered(side, muster).items()
        ]
        keys = ("id", "unit", "type", "strength", "experience", "fights")
        self._terminal.table(
            TextTable(tell.force(side), [words(f"campaign.column.{k}") for k in keys], rows)
        )
        left = progress.replacements[side] - sum(muster.replacements.values())
        self._terminal.say(
            words("campaign.terminal.left", count=left, places=tell.places_line(battle, side))
        )

    def _help(self, _: list[str]) -> None:
        self._terminal.say(self._tell.words("campaign.terminal.help"), "dim")

    def _ids(self, typed: list[str]) -> list[str]:
        known = {
            unit.entry.id.casefold(): unit.entry.id for unit in self._progress.roster(self._side)
        }
        for word in (word for word in typed if word.casefold() not in known):
            raise Refusal(RULE, "campaign.refusal.no-unit", word=quoted(word))
        return [known[word.casefold()] for word in typed]

    def _try(self, **changes: object) -> None:
        muster = self._muster.model_copy(update=changes)
        self._progress.mustered(self._side, muster)
        self._muster = muster
        self._show()

    def _replace(self, typed: list[str]) -> None:
        if len(typed) != 2 or not (typed[1].isdecimal() and len(typed[1]) < 4):
            raise SangarError(Message("campaign.terminal.help"))
        [id] = self._ids(typed[:1])
        added = self._muster.replacements | {id: int(typed[1])}
        self._try(replacements={id: n for id, n in added.items() if n})

    def _field(self, typed: list[str]) -> None:
        self._try(fielded=[*dict.fromkeys([*self._muster.fielded, *self._ids(typed)])])

    def _rest(self, typed: list[str]) -> None:
        resting = self._ids(typed)
        self._try(fielded=[id for id in self._muster.fielded if id not in resting])

    def _suggest(self, _: list[str]) -> None:
        self._try(**dict(campaigns.best_muster(self._progress, self._side)))

    def _story(self, typed: list[str]) -> None:
        units = self._progress.units[self._side]
        for id in self._ids(typed) or [unit.entry.id for unit in self._progress.roster(self._side)]:
            story = self._tell.story(units[id]) or [(self._tell.words("campaign.story.none"), "")]
            self._terminal.table(TextTable(self._tell.name(units[id].entry.name), [], story))

    def _save(self, typed: list[str]) -> None:
        saver, name = self._campaign.saver, " ".join(typed).strip("\"'").replace("\0", "")
        file = Path(os.path.expanduser(name)) if name else saver.file  # noqa: PTH111
        if file is None:
            raise SangarError(Message("cli.play.save-where"))
        saver.save_to(file)
        self._terminal.say(self._tell.words("cli.play.saved", file=file))
