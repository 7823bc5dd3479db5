import { Alert, Group, Loader, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Ear } from "lucide-react";
import { Suspense, useRef, useState, type ReactNode, type RefObject } from "react";
import { useTranslation } from "react-i18next";
import { ProblemAlert } from "../app/ProblemAlert";
import { KINDS } from "../assignments/kinds";
import { useExplain } from "../i18n/explain";
import { JobProgress } from "../jobs/JobProgress";
import { RecordingPlayer, type PlayerHandle } from "../media/RecordingPlayer";
import type { BarRange } from "../notation/sheet";
import type { Assigned } from "./assigned";
import { Comments, type Comment } from "./Comments";
import { Indicators } from "./Indicators";
import { MarkedNotation } from "./MarkedNotation";
import { NoteDetail } from "./NoteDetail";
import { Summary } from "./Summary";
import { assessedTakeQuery, isSettled, type Take } from "./takes";
import { heardAt, isPitched, worstHeard, type NoteResult } from "./verdicts";

/** Long enough to be heard as a pitch. */
const SHORTEST_NOTE_S = 0.25;

interface Props {
  assignment: Assigned;
  /** One that is still being assessed is waited for. */
  take: Take;
  comments?: Comment[];
  onDeleteComment?: (comment: Comment) => Promise<unknown>;
  /** What a bar to practise does when pressed. By default it is heard in the take. */
  onPractise?: (bar: number) => void;
  /** Told the bar last pointed at, by a tap on it or on one of its notes, so that a comment can be pinned there. */
  onBar?: (bar: number) => void;
  /** For keyboard shortcuts, and to learn the time in the take. */
  playerRef?: RefObject<PlayerHandle | null>;
  autoPlay?: boolean;
  /** Stands under the score, before the recording. */
  actions?: ReactNode;
  /** Stands under the comments, and brings them to the top: they are what this reader came for. */
  reply?: ReactNode;
}

/** A take of any kind of exercise, and all that is said of it. With no assessment, the recording and comments. */
export function TakeFeedback(props: Props) {
  const { assignment, comments, onPractise, onBar } = props;
  const { t } = useTranslation();
  const explain = useExplain();
  const waiting = useQuery({
    ...assessedTakeQuery(props.take.id),
    enabled: !isSettled(props.take),
  });
  const take = (waiting.isEnabled && waiting.data) || props.take;
  const { assessment, job } = take;
  const { fullScore, Findings, Indicators: Shares = Indicators } = KINDS[assignment.kind];
  const judged = assessment?.doubt ? null : assessment;
  const results = fullScore ? undefined : judged?.notes;

  const ownPlayer = useRef<PlayerHandle>(null);
  const playerRef = props.playerRef ?? ownPlayer;
  // Not a `key`: the player must outlast the take, to keep its speed.
  const [pointing, setPointing] = useState<{ take: string; bar: number; note?: string }>();
  const pointed = pointing?.take === take.id ? pointing : undefined;
  const [sounding, setSounding] = useState<NoteResult>();
  const soundingId = sounding && results?.includes(sounding) ? sounding.id : undefined;
  const followed = soundingId ?? pointed?.note;
  const resultsOf = (id?: string) => results?.filter((result) => result.id === id) ?? [];

  function hear(first?: NoteResult, last = first) {
    if (first?.heard_s == null) return;
    const endS = Math.max(last?.heard_end_s ?? 0, first.heard_s + SHORTEST_NOTE_S);
    playerRef.current?.playSpan(first.heard_s, endS);
  }

  function point(bar: number, note?: string) {
    setPointing({ take: take.id, bar, note });
    setSounding(undefined);
    onBar?.(bar);
  }

  function chooseNote(id: string) {
    const own = resultsOf(id);
    if (own[0]) point(own[0].bar, id);
    hear(worstHeard(own));
  }

  function hearBar(bar: number) {
    point(bar);
    const heard = results?.filter((result) => result.heard_s !== null) ?? [];
    const start = heard.findIndex((result) => result.bar === bar);
    const end = heard.findIndex((result, index) => index > start && result.bar !== bar);
    hear(heard[start], heard.at(Math.max(end, 0) - 1));
  }

  function visit({ bar, time_s: timeS, take: about }: Comment) {
    if (bar) hearBar(bar);
    if (timeS != null && about === take.id) playerRef.current?.playSpan(timeS, Infinity);
  }

  const selection = pointed && !pointed.note ? { first: pointed.bar, last: pointed.bar } : null;
  /** A second tap makes a range, of which the new end is the one meant. */
  const select = (bars: BarRange | null) =>
    bars ? point(bars.first === selection?.first ? bars.last : bars.first) : setPointing(undefined);

  const thread = comments && (
    <Comments comments={comments} onVisit={visit} onDelete={props.onDeleteComment} />
  );
  return (
    <Stack>
      {props.reply && thread}
      {props.reply}
      {!isSettled(take) && !waiting.error && (
        <Group gap="sm" role="status">
          <Loader size="sm" />
          <Text>{t("feedback.assessing")}</Text>
        </Group>
      )}
      <ProblemAlert problem={waiting.isEnabled ? waiting.error : null} />
      {job && isSettled(take) && take.recording?.job?.state !== "failed" && (
        <JobProgress job={job} />
      )}
      {assessment?.doubt && (
        <Alert color="gray" icon={<Ear />} title={t("feedback.couldNotAssess")}>
          {explain(assessment.doubt)}
        </Alert>
      )}
      {judged && <Summary assessment={judged} onBar={onPractise ?? hearBar} />}
      <Suspense>{Findings && <Findings assignment={assignment} take={take} />}</Suspense>
      {props.actions}
      {take.recording && (
        <RecordingPlayer
          ref={playerRef}
          recording={take.recording}
          label={t("feedback.recording")}
          autoPlay={props.autoPlay}
          onTime={(timeS) => setSounding(results && heardAt(results, timeS))}
        />
      )}
      {assignment.version && (judged || onBar) && (
        <Stack gap="xs">
          <MarkedNotation
            assignment={{ ...assignment, part: take.part ?? assignment.part }}
            version={assignment.version.id}
            results={results}
            comments={comments}
            selection={selection}
            onSelect={onBar && select}
            onNoteClick={results && chooseNote}
            cursor={followed ? { notes: [followed] } : null}
          />
          {results && (
            <NoteDetail
              results={resultsOf(pointed?.note)}
              pitched={isPitched(results)}
              onHear={take.recording ? hear : undefined}
            />
          )}
        </Stack>
      )}
      {!props.reply && thread}
      {judged && <Shares assignment={assignment} shares={judged.indicators} />}
    </Stack>
  );
}
