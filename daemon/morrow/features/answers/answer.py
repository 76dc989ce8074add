"""Acts on a reply to the digest. All its parts are one change, and if any part is unclear nothing changes."""

from datetime import date, timedelta

from morrow.errors import MorrowError
from morrow.features.agenda import every_item
from morrow.features.answers import dismissing
from morrow.features.answers.reply import LONGEST_REPLY, Part, UnclearError, Verb, Wish, read_reply
from morrow.features.answers.showing import Numbers, todays_numbers
from morrow.features.changes import Draft, Outcome, apply_plan
from morrow.features.context import Context
from morrow.features.digest.layout import chat_number
from morrow.features.editing import plans
from morrow.features.editing.days import typed_when
from morrow.features.editing.items import name_of
from morrow.features.editing.plans import When
from morrow.features.editing.undo import note_no_change
from morrow.model import Item, Kind, Mark, Nature, Status
from morrow.notes.edits.change import Change
from morrow.notes.text.folding import fold
from morrow.store.writer import NoteChangedError
from morrow.wording import Wording, shorten

LATER = timedelta(3)
_STEPS_NAMED = 3


def answer(ctx: Context, text: str, numbers: Numbers | None = None) -> Outcome:
    """Do what the reply says, to today's numbers or to the given ones. The summary has one line for each number."""
    number_of: dict[str, int] = {}

    def plan(draft: Draft) -> Change:
        parts = _read(ctx, text, draft.say)
        known = numbers or todays_numbers(ctx, draft.snapshot, [number for part in parts for number in part.numbers])
        items = {item.id: item for item in every_item(draft.snapshot) if not item.vanished_on}
        present = {number: ids for number, ids in known.ids.items() if ids[0] in items}
        matters = {number: [items[id_] for id_ in ids if id_ in items] for number, ids in present.items()}
        unanswered = [n for n in known.in_view if n in matters and not _is_answered(matters[n][0], draft.today)]
        lines = []
        for number, wish in sorted(_wishes(parts, known, unanswered, draft.say).items()):
            try:
                lines.append(f"{chat_number(number)} {_plan_wish(draft, matters.get(number, []), wish)}")
            except NoteChangedError:
                raise
            except MorrowError as error:
                raise MorrowError(draft.say("answers.refused", number=number, cause=str(error))) from None
            number_of.update(dict.fromkeys(known.ids[number], number))
        return draft.change("\n".join(lines))

    try:
        outcome = apply_plan(ctx, plan)
    except MorrowError:
        note_no_change(ctx)
        raise
    if not (outcome.change.edits or outcome.change.marks):
        note_no_change(ctx)
    say, offers = outcome.snapshot.say, dismissing.offers_after(ctx, outcome)
    return outcome.remarking(
        *(say(f"answers.reply_{offer.scope}", number=number_of[offer.item.id], **offer._asdict()) for offer in offers)
    )


def _read(ctx: Context, text: str, say: Wording) -> list[Part]:
    if len(text) > LONGEST_REPLY:
        raise MorrowError(say("answers.too_long", limit=LONGEST_REPLY))
    try:
        return read_reply(text, ctx.vocabulary, lambda words: typed_when(words, ctx.clock.now(), ctx.vocabulary))
    except UnclearError as error:
        raise MorrowError(say(f"answers.{error.cause}", words=shorten(error.words, 80))) from None


def _is_answered(item: Item, today: date) -> bool:
    """Return whether the item has been dealt with, so that a later "all done" does not mean it."""
    is_away = item.dismissed or item.status is Status.SNOOZED or item.status.is_closed
    return is_away or today in (item.moved_on, *item.chases)


def _wishes(parts: list[Part], known: Numbers, unanswered: list[int], say: Wording) -> dict[int, Wish]:
    """Return what is wanted for each number. "All" and "the rest" go to those that no other part names."""
    named = {number for part in parts for number in part.numbers}
    if unknown := sorted(named - known.ids.keys()):
        shown = ", ".join(map(str, sorted(known.in_view or known.ids)))
        raise MorrowError(say("answers.unknown", number=unknown[0], shown=shown))
    wishes: dict[int, Wish] = {}
    for part in parts:
        numbers = part.numbers or [number for number in unanswered if number not in named]
        if Verb.DUPLICATE in part.wish.verbs and len(numbers) > 1:
            raise MorrowError(say("answers.which_duplicate", number=numbers[-1]))
        for number in () if Verb.EXCEPT in part.wish.verbs else numbers:
            if wishes.setdefault(number, part.wish) != part.wish:
                raise MorrowError(say("answers.twice", number=number))
    if not wishes:
        raise MorrowError(say("answers.none_left"))
    return wishes


def _plan_wish(draft: Draft, matter: list[Item], wish: Wish) -> str:
    """Plan what is wanted for one matter, and return the summary. To ask for what is already so is no error."""
    if not matter:
        raise MorrowError(draft.say("answers.gone"))
    item, say = matter[0], draft.say
    steps = [step for step in matter[1:] if not (step.status.is_closed or step.dismissed)]
    verb = _verb_for(draft, item, wish)
    if item.status.is_closed:
        already = say(f"answers.already_{item.status}", text=name_of(item))
        if verb not in (Verb.DONE, Verb.DROP, Verb.WRONG, Verb.NOTED):
            raise MorrowError(already)
        return already
    # The steps were not shown. So no note says that they are done, and none with a deadline is hidden.
    quiet = [step for step in steps if not dismissing.stands_alone(step, item)]
    match verb:
        case Verb.KEEP:
            return [dismissing.plan_keep(draft, each) for each in (*steps, item)][-1]
        case Verb.SECTION:
            return dismissing.plan_dismiss_section(draft, item)
        case Verb.FILE:
            return dismissing.plan_dismiss_file(draft, item.home.path)
        case Verb.OPEN | Verb.NOTED:
            return say(f"answers.{verb}", text=name_of(item))
        case Verb.DONE | Verb.DROP:
            mark = Mark.DONE if verb is Verb.DONE else Mark.DROPPED
            plans.plan_close(draft, item, mark)
            summary, quiet = say(f"editing.{mark}", text=name_of(item)), [step for step in quiet if not step.is_kept]
            dismissing.plan_set_aside(draft, quiet)
        case Verb.WRONG:
            summary = [dismissing.plan_dismiss(draft, each) for each in (*quiet, item)][-1]
        case _:
            summary = _plan_new_day(draft, item, quiet, verb, wish.when)
    for key, named in (("set_aside", quiet), ("still_open", [step for step in steps if step not in quiet])):
        summary = say(f"answers.{key}", summary=summary, steps=_names(draft, named)) if named else summary
    return summary


def _names(draft: Draft, steps: list[Item]) -> str:
    say = draft.say
    names = [
        say("answers.step_due", text=name_of(step), day=say.day(step.hard_due, draft.today))
        if step.hard_due
        else name_of(step)
        for step in sorted(steps, key=lambda step: step.due or date.max)[:_STEPS_NAMED]
    ]
    more = [say("reminders.more", count=len(steps) - len(names))] if len(steps) > len(names) else []
    return say("answers.between_steps").join([*names, *more])


def _verb_for(draft: Draft, item: Item, wish: Wish) -> Verb:
    """Return what the owner's word means for this item. Yes and no mean something only where the line asks."""
    is_asked = item.is_kept and item.seems_ended
    if is_asked and wish.verbs & {Verb.NO, Verb.OPEN}:
        return Verb.KEEP
    is_awaited = item.kind is Kind.WAITING
    names_approval = draft.ctx.vocabulary.matcher(f"answers.{Verb.APPROVED}").search(fold(item.text)) is not None
    ends_it = {
        Verb.YES: is_asked or item.status is Status.DONE,
        Verb.ARRIVED: is_awaited and not item.on_owner,
        Verb.APPROVED: is_awaited or item.nature is Nature.NEEDS_OWNER or names_approval,
    }
    if any(ends_it.get(verb) for verb in wish.verbs):
        return Verb.DONE
    for verb in sorted(wish.verbs - {Verb.YES, Verb.NO}):
        return {Verb.ARRIVED: Verb.NOTED, Verb.APPROVED: Verb.NOTED, Verb.DUPLICATE: Verb.WRONG}.get(verb, verb)
    raise MorrowError(draft.say("answers.no_question"))


def _plan_new_day(draft: Draft, item: Item, others: list[Item], verb: Verb, when: When | None) -> str:
    """Move, chase or snooze the item. The other steps rest until then."""
    say, today = draft.say, draft.today
    until = when[0] if when else today + LATER
    if until < today:
        raise MorrowError(say("answers.passed", day=until))
    if verb is Verb.CHASED and item.kind is not Kind.WAITING:
        raise MorrowError(say("answers.not_awaited", text=name_of(item)))
    if item.dismissed:
        dismissing.plan_keep(draft, item)
    for other in others:
        plans.plan_snooze(draft, other, until)
    if verb is Verb.CHASED:
        is_repeated = today in item.chases and (when is None or when[0] == item.due)
        return say("editing.chased", text=name_of(item)) if is_repeated else plans.plan_chase(draft, item, when)
    if verb is Verb.LATER or when is None:
        plans.plan_snooze(draft, item, until)
        summary = say("editing.snoozed", text=name_of(item), when=until)
        is_missed = item.hard_due and today < item.hard_due < until
        return say("answers.due_meanwhile", summary=summary, day=item.due) if is_missed else summary
    if item.status is Status.SNOOZED:
        plans.plan_snooze(draft, item, today)
    if (item.due, item.due_time, item.soft) == (until, when[1] or item.due_time, False):
        return say("answers.already_due", text=name_of(item), day=until)
    return plans.plan_postpone(draft, item, when)
