"""Stems are too big to store inside the job's transaction, so each is stored as it is made, and the first is kept."""

import io
from collections.abc import Iterator
from functools import cache
from typing import Any, BinaryIO

import msgspec

from apps.exercises.assessing import assess_take
from apps.exercises.heat_map import ASSESSMENTS_IN_MEMORY
from apps.exercises.music import passage_for
from apps.jobs.kinds import Progress, Save
from apps.recordings.models import Recording
from apps.recordings.storing import store
from apps.singing.choir.kinds import ASSESS_CHOIR
from apps.singing.choir.models import LeftOut, Mix, MixedTake, Stem
from apps.singing.choir.services import MIX_CHOIR
from mused_engine.assessment import Assessment
from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.audio.playable import playable_copy
from mused_engine.errors import InputError
from mused_engine.score.passage import Passage
from mused_engine.singing.assess import assess_recording
from mused_engine.singing.choir.mix_plan import Sung, plan_for, sung_in
from mused_engine.singing.choir.mixing import RATE, Mixer


@ASSESS_CHOIR.handler
def assess_choir(progress: Progress, *, take_id: str) -> Save:
    def judge(file: BinaryIO, passage: Passage, *, tolerance_cents: int, **_: Any) -> Assessment:
        return assess_recording(file, passage, tolerance_cents=tolerance_cents)

    return assess_take(take_id, judge, lambda take: passage_for(take.assignment, own=take.own_part))


@MIX_CHOIR.handler
def mix_choir(progress: Progress, *, mix_id: str) -> Save:
    mix = Mix.objects.select_related("assignment__version").get(pk=mix_id)
    heard = _what_each_sang(mix)
    if not (usable := [sung for sung in heard.values() if sung]):
        raise InputError("mix_nothing_sung", "No take that could be assessed has been submitted yet.")
    plan = plan_for(usable)
    sections: dict[str, list[tuple[Recording, Sung]]] = {}
    for singer, sung in heard.items():
        if sung is None:
            singer.left_out = LeftOut.UNASSESSED
        elif not plan.can_tune(sung):
            singer.left_out = LeftOut.FAR_KEY
        elif singer.take.recording:
            singer.moved_cents = round(100 * plan.shift_of(sung))
            sections.setdefault(singer.take.section, []).append((singer.take.recording, sung))

    mixer, steps = Mixer(plan), iter(range(len(heard)))

    def decoded(takes: list[tuple[Recording, Sung]]) -> Iterator[tuple[Audio, Sung]]:
        for recording, sung in takes:
            progress(next(steps) / len(heard))
            # The copy decodes sooner than a browser's Opus, and spares reading a video.
            with (recording.playable or recording.original).open("rb") as stored:
                yield decode(stored.file, max_seconds=MAX_TAKE_S, rate=RATE), sung

    for section, takes in sections.items():
        _keep(mix, section, mixer.add_section(decoded(takes)))
    _keep(mix, "", mixer.choir())

    def save() -> None:
        MixedTake.objects.bulk_update(heard, ["left_out", "moved_cents"])
        Mix.objects.filter(pk=mix_id).update(duration_s=plan.duration_s, key=plan.key)

    return save


def _what_each_sang(mix: Mix) -> dict[MixedTake, Sung | None]:
    passage_of = cache(lambda own: passage_for(mix.assignment, own=own))
    heard = {}
    for singer in mix.singers.select_related("take__recording").order_by("pk").iterator(ASSESSMENTS_IN_MEMORY):
        take = singer.take
        assessment, take.assessment = take.assessment, None  # A large choir's would fill the memory.
        heard[singer] = assessment and sung_in(msgspec.convert(assessment, Assessment), passage_of(take.own_part))
    return heard


def _keep(mix: Mix, section: str, audio: Audio) -> None:
    def claim(name: str) -> bool:
        still_wanted = bool(Mix.objects.select_for_update().filter(pk=mix.pk))
        return still_wanted and Stem.objects.get_or_create(mix=mix, section=section, defaults={"file": name})[1]

    store(f"mixes/{mix.pk}", io.BytesIO(playable_copy(audio)), claim=claim)
