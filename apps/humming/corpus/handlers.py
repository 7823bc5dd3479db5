from apps.core.limits import LIMITS
from apps.humming.corpus.models import Contribution
from apps.humming.corpus.selectors import teachable_searches
from apps.humming.corpus.services import LEARN_FROM_HUM
from apps.jobs.kinds import Progress, Save
from apps.library.models import Piece
from apps.library.selectors import latest_versions
from mused_engine.audio.decode import decode
from mused_engine.audio.pitch import track_pitch
from mused_engine.search.reestimation import votes_of


@LEARN_FROM_HUM.handler
def learn_from_hum(progress: Progress, *, search_id: str) -> Save:
    wanted = teachable_searches().filter(pk=search_id)
    search = wanted.select_related("recording").first()
    version = search and latest_versions(Piece.objects.filter(search=search)).select_related("piece").first()
    if not (search and search.recording and version):
        return lambda: None
    with search.recording.open_original() as upload:
        votes = votes_of(track_pitch(decode(upload.file, max_seconds=LIMITS.hum_seconds)), version.melody)

    def save() -> None:
        # Meanwhile the singer may have changed their mind, or a teacher the notes.
        piece = version.piece
        unchanged = wanted.filter(confirmed=piece, confirmed__melody_key=piece.melody_key)
        if votes and unchanged.select_for_update(of=["self"]).first():  # `exists` would lock the joined rows too.
            Contribution.objects.create(
                volunteer_id=search.owner_id, search=search, piece=piece, melody_key=piece.melody_key, votes=votes
            )

    return save
