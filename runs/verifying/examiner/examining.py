"""The story of an examination: one look, one repair by the worker, and one more look at the same findings."""

from collections.abc import Iterator
from contextlib import contextmanager

from agents.failures import TurnFailure
from core import background
from core.errors import Refusal
from core.processes.child import ChildFailed
from core.redaction import redact
from runs.models import Run
from runs.models.examination import Examination, Fault, Step
from runs.places.base import Place
from runs.records import Record
from runs.verifying.base import Finding, Verifier
from runs.verifying.examiner import prompts
from runs.verifying.examiner.conversation import Look, examiners_agent
from runs.verifying.examiner.proving import Words, command_fails, find_quotes, prove
from runs.verifying.examiner.reading_aids import lay_out_aids
from runs.verifying.examiner.reply import claims_in
from runs.verifying.examiner.workbench import Workbench, workbench_for


class Examining(Verifier):
    def is_due(self, run: Run) -> bool:
        return run.examiner is not None and not (run.examination and run.examination.waits_for is Step.NOTHING)

    async def look(self, record: Record, place: Place) -> None:
        run = record.run
        if not self.is_due(run):
            await self.prove_again(record)
            return
        examination = run.examination = run.examination or Examination()
        examination.problem = ""
        take_a_look = _look_again if examination.waits_for is Step.REPAIR else _look_first
        with _noting_failure(record, examination):
            await take_a_look(record, examination)
        if not (examination.problem and run.has_spent_its_share):
            examination.waits_for = Step.NOTHING

    def findings(self, run: Run) -> list[Finding]:
        """Only those that the worker has not been told."""
        untold = [fault for fault in run.open_faults if not fault.was_sent]
        if not untold:
            return []
        count = "a fault" if len(untold) == 1 else f"{len(untold)} faults"
        return [Finding(f"The examiner found {count}", prompts.faults_note(untold))]

    def await_repair(self, run: Run) -> None:
        assert run.examination
        run.examination.waits_for = Step.REPAIR
        for fault in run.open_faults:
            fault.was_sent = True

    def end_repair(self, run: Run) -> None:
        """The operator has taken the work over, so what the agent does later is no longer that repair."""
        if run.examination and run.examination.waits_for is Step.REPAIR:
            run.examination.waits_for = Step.NOTHING

    def ask_for_a_new_look(self, run: Run) -> None:
        self.end_repair(run)
        self.forget(run)

    def forget(self, run: Run) -> None:
        if run.examination and run.examination.waits_for is Step.NOTHING:
            run.examination.waits_for = Step.A_NEW_LOOK

    async def prove_again(self, record: Record) -> None:
        """After a change that was not the agent's. No model is paid, so a finding stays open while its words do."""
        run = record.run
        examination = run.examination
        if examination and run.has_proved_faults and examination.proved_on != run.stacking.work_digest:
            with _noting_failure(record, examination):
                await _prove_again(record, examination)


async def _prove_again(record: Record, examination: Examination) -> None:
    async with workbench_for(record.run) as bench:
        await _repeat_commands(record, examination, bench)
        for fault in _open_by_quotes(examination):
            # One that the examiner held to after its words had gone is not closed by their absence.
            rests_on_its_words = all(quote.is_found for quote in fault.quotes)
            if rests_on_its_words and await find_quotes(fault, bench) is Words.GONE:
                fault.state = "fixed"


async def _look_first(record: Record, examination: Examination) -> None:
    """After a Send back, the findings that have commands are carried on, and the others are left to the examiner."""
    run = record.run
    examination.agent = examiners_agent(run)
    examination.state = "failed"
    examination.criteria = []
    record.say("The examiner is looking at the result.")
    async with workbench_for(run) as bench:
        await _repeat_commands(record, examination, bench)
        await bench.take_clean()
        texts = await lay_out_aids(bench)
        prompt = await background.in_thread(prompts.first_prompt, run, texts=texts, earlier=examination.open_faults)
        claims = claims_in(await Look(record, bench).reply_to(prompt))
        if all(criterion.result == "not_checked" for criterion in claims.criteria) and not claims.faults:
            raise TurnFailure("It checked nothing.")
        record.say("Repeating what the examiner found.")
        for fault in claims.faults:
            fault.id = ""
            await prove(fault, bench)
        await _take_new_faults(examination, claims.faults, bench)
        examination.criteria = claims.criteria
        examination.is_borne_out = {fault.state for fault in claims.faults} == {"open"}
        examination.seen = run.stacking.version
        examination.state = "done"


async def _take_new_faults(examination: Examination, new: list[Fault], bench: Workbench) -> None:
    last_id = max((int(fault.id) for fault in examination.faults), default=0)
    for earlier in _open_by_quotes(examination):
        words = await find_quotes(earlier, bench)
        if again := next((fault for fault in new if fault.state == "open" and _is_about(fault, earlier)), None):
            again.was_sent = True
            again.is_upheld = earlier.is_upheld
            examination.faults.remove(earlier)
        elif earlier.is_upheld and words is not Words.GONE:
            earlier.state = "fixed" if await _has_been_worked_on(earlier, bench) else "open"
        else:
            # Where its words are still there, all we know is that this examiner does not hold to it.
            earlier.state = "fixed" if words is Words.GONE else "unproven"
    known = {fault.command for fault in examination.open_faults}
    for number, fault in enumerate(new, start=last_id + 1):
        fault.id = str(number)
        if not (fault.command and fault.command in known):
            examination.faults.append(fault)


async def _has_been_worked_on(fault: Fault, bench: Workbench) -> bool:
    """Since the review. Something that was missing may have come in a file that the finding quotes, or a new one."""
    place = bench.made_from
    before = await place.read(place.ids.reviewed or place.ids.result)
    changed = before.paths_unlike(await place.read(place.ids.result))
    return any(path not in before.files or path in {quote.path for quote in fault.quotes} for path in changed)


async def _look_again(record: Record, examination: Examination) -> None:
    run = record.run
    for fault in examination.open_faults:
        fault.dispute = run.account.dispute_of(fault.id)
    if examination.proved_on == run.stacking.work_digest:
        return
    async with workbench_for(run) as bench:
        await _repeat_commands(record, examination, bench)
        if not (in_question := _open_by_quotes(examination)):
            return
        record.say("The examiner is looking at the repair.")
        await bench.take_clean()
        texts = await lay_out_aids(bench)
        prompt = await background.in_thread(prompts.second_prompt, run, texts=texts, faults=in_question)
        still_claimed = claims_in(await Look(record, bench).reply_to(prompt)).faults
        for fault in in_question:
            await _settle(fault, still_claimed, in_question, bench)


async def _settle(fault: Fault, still_claimed: list[Fault], in_question: list[Fault], bench: Workbench) -> None:
    words = await find_quotes(fault, bench)
    if claim := next((one for one in still_claimed if _is_about(one, fault)), None):
        is_an_echo = _only_repeats(claim, fault)
        claim.command = ""
        await prove(claim, bench)
        if claim.state == "open":
            fault.quotes = claim.quotes
        elif is_an_echo and words is Words.GONE:
            fault.state = "fixed"
        return
    # A claim that names no finding may be this one in other words.
    has_a_stray_claim = any(not any(_is_about(claim, one) for one in in_question) for claim in still_claimed)
    if words is Words.GONE or (words is Words.THERE and not (has_a_stray_claim or fault.dispute)):
        fault.state = "fixed"


def _only_repeats(claim: Fault, fault: Fault) -> bool:
    """It may have been copied from the prompt, with no look at the files."""
    old = {quote.text for quote in fault.quotes}
    return bool(claim.quotes) and not claim.command and all(quote.text in old for quote in claim.quotes)


def _is_about(claim: Fault, fault: Fault) -> bool:
    has_the_same_words = bool(claim.quotes) and {one.text for one in claim.quotes} == {
        one.text for one in fault.quotes
    }
    return claim.id == fault.id or claim.title == fault.title or has_the_same_words


async def _repeat_commands(record: Record, examination: Examination, bench: Workbench) -> None:
    """The fixed ones too, since a later change may have brought a fault back."""
    for fault in examination.faults:
        if fault.command and fault.state != "unproven":
            record.say("Running the examiner's commands again.")
            fault.state = "open" if await command_fails(fault, bench) else "fixed"


def _open_by_quotes(examination: Examination) -> list[Fault]:
    return [fault for fault in examination.open_faults if not fault.command]


@contextmanager
def _noting_failure(record: Record, examination: Examination) -> Iterator[None]:
    """A failure of the examiner's is no failure of the run. It is noted, and the findings stay as they were."""
    try:
        yield
    except (Refusal, TurnFailure, ChildFailed, OSError) as failure:
        examination.problem = redact(str(failure), 500)
    else:
        examination.proved_on = record.run.stacking.work_digest
