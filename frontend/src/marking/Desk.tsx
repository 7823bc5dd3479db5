import { Alert, Stack } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useRef, useState, type MouseEvent } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { nameOf } from "../accounts/session";
import { LeaveGuard, SAVED } from "../app/LeaveGuard";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { useShortcuts } from "../app/useShortcuts";
import { assignmentQuery, type Assignment } from "../assignments/assignments";
import { KINDS } from "../assignments/kinds";
import { TakeFeedback } from "../feedback/TakeFeedback";
import { Comments } from "../feedback/Comments";
import { useMarkRead } from "../inbox/reading";
import { DocumentLink } from "../media/DocumentViewer";
import type { PlayerHandle } from "../media/RecordingPlayer";
import { CommentBox } from "./CommentBox";
import { History } from "./History";
import { KeyGuide } from "./KeyGuide";
import classes from "./Marking.module.css";
import { MarkPanel } from "./MarkPanel";
import { QueueBar } from "./QueueBar";
import { TakeBar } from "./TakeBar";
import { useCommenting } from "./useCommenting";
import { useMarking } from "./useMarking";
import { usePreloading } from "./usePreloading";
import { useWatching } from "./useWatching";
import { WatchedFields } from "./WatchedFields";
import { deleteComment, workQuery, type Queued, type Work } from "./work";

const SEEK_S = 3;

interface Props {
  queue: Queued[];
  /** How many more are to be marked after these. */
  beyond: number;
  place: number;
  /** The address of a work in this queue. */
  search: (work: string) => string;
  back: { to: string; label: string };
  onEnd: () => void;
}

/** One student's work. It stays mounted from one to the next, so the player keeps its speed. */
export function Desk(props: Props) {
  const queued = props.queue[props.place] as Queued;
  const work = useQuery({ ...workQuery(queued.id), placeholderData: keepPreviousData });
  const assignment = useQuery({
    ...assignmentQuery(work.data?.assignment ?? queued.assignment),
    placeholderData: keepPreviousData,
  });
  const isStale = work.isPlaceholderData || assignment.isPlaceholderData;
  return (
    <Loaded query={work}>
      {(found) => (
        <Loaded query={assignment}>
          {(terms) => <OpenDesk {...props} work={found} assignment={terms} isStale={isStale} />}
        </Loaded>
      )}
    </Loaded>
  );
}

/** While `isStale`, the last student is still shown and nothing can be done to their work. */
function OpenDesk(props: Props & { work: Work; assignment: Assignment; isStale: boolean }) {
  const { queue, place, work, assignment, isStale } = props;
  const { t } = useTranslation();
  const navigate = useNavigate();
  const player = useRef<PlayerHandle>(null);
  const [takeId, setTakeId] = useState<string>();
  const take = work.takes.find(({ id }) => id === takeId) ?? work.takes[0];
  const marking = useMarking(work, assignment.rubric);
  const watching = useWatching(work, KINDS[assignment.kind].watched);
  const commenting = useCommenting(work, take, player);
  const nextToMark = queue.find(({ stage }, index) => index > place && stage === "to_mark");
  const copies = usePreloading(nextToMark, take?.recording?.url);
  const url = take?.recording?.url ?? null;
  useMarkRead({ assignment: work.assignment, news: "submitted" });
  useMarkRead({ work: work.id });

  /** Saves the mark and the comment first, and stays if either cannot be saved. */
  async function go(to: Queued | undefined, saving = marking.saveChanges) {
    if (isStale || !(await watching.save())) return;
    if (!(await saving()) || !(await commenting.send())) return;
    setTakeId(undefined);
    if (to) await navigate(props.search(to.id), SAVED);
    else props.onEnd();
  }
  const confirm = () => go(nextToMark, marking.confirm);
  const accept = () => go(nextToMark, marking.accept);
  const seek = (stepS: number) => player.current?.seek(player.current.timeS() + stepS);
  useShortcuts(
    isStale
      ? {}
      : {
          ...marking.keys,
          ArrowLeft: () => seek(-SEEK_S),
          ArrowRight: () => seek(SEEK_S),
          " ": () => player.current?.toggle(),
          s: () => player.current?.stepSpeed(-1),
          f: () => player.current?.stepSpeed(1),
          Enter: confirm,
          a: accept,
          r: marking.toggleAgain,
          c: commenting.begin,
          n: () => go(queue[place + 1]),
          p: () => place > 0 && go(queue[place - 1]),
          ...watching.keys,
        },
  );

  /** After a click, Enter and the space bar go on marking and playing, and do not press that button again. */
  function releaseFocus({ detail, target }: MouseEvent) {
    if (detail) (target as Element).closest<HTMLElement>("button, summary")?.blur();
  }

  const removeComment = ({ id }: { id: number }) => deleteComment(work, id);
  return (
    <div onClick={releaseFocus} className={classes.page}>
      <Page
        title={nameOf(work.student)}
        lead={`${assignment.title} · ${assignment.classroom.name}`}
        back={props.back}
      >
        <QueueBar queue={queue} beyond={props.beyond} place={place} onGo={go} />
        <div className={classes.desk} inert={isStale}>
          <Stack>
            {take ? (
              <>
                <TakeBar work={work} take={take} onTake={setTakeId} />
                <TakeFeedback
                  assignment={assignment}
                  take={{
                    ...take,
                    recording: take.recording && {
                      ...take.recording,
                      url: copies[url ?? ""] ?? url,
                    },
                  }}
                  comments={work.comments}
                  onDeleteComment={removeComment}
                  onBar={commenting.pinToBar}
                  playerRef={player}
                  autoPlay
                />
              </>
            ) : (
              <>
                <Alert color="gray" role="note">
                  {t("marking.noTake")}
                </Alert>
                <Comments comments={work.comments} onDelete={removeComment} />
              </>
            )}
            {assignment.documents.map((document) => (
              <DocumentLink key={document.id} document={document} />
            ))}
            <CommentBox commenting={commenting} hasBars={!!assignment.version} />
            <History key={work.id} work={work} />
          </Stack>
          <Stack className={classes.side} gap="sm">
            <MarkPanel
              work={work}
              rubric={assignment.rubric}
              marking={{ ...marking, isChanged: marking.isChanged || watching.isChanged }}
              onConfirm={confirm}
              onAccept={accept}
            >
              <WatchedFields watching={watching} />
            </MarkPanel>
            <KeyGuide
              hasRubric={assignment.rubric.length > 0}
              hasSound={!!take?.recording && !take.recording.removed_at}
            />
          </Stack>
        </div>
      </Page>
      {(marking.isChanged || watching.isChanged || commenting.draft.text.trim()) && (
        <LeaveGuard>{t("marking.unsaved")}</LeaveGuard>
      )}
    </div>
  );
}
