import { Suspense, useState } from "react";
import { Navigate } from "react-router";
import { useLimits } from "../accounts/session";
import { TooLargeError } from "../api/problem";
import { Dialog } from "../app/Dialog";
import { Loaded } from "../app/Loaded";
import { ProblemAlert } from "../app/ProblemAlert";
import { KINDS, mayMakeTake } from "../assignments/kinds";
import { RecordingStudio } from "./RecordingStudio";
import { useAnswerOutbox, useTakeOutbox, type Answer } from "./requests";
import type { Homework } from "./standing";
import { useMusic, type Music } from "./useMusic";

/** Either callback makes a take, which stays in the browser until the server has it, and leaves the studio. */
export interface StudioProps {
  homework: Homework;
  music: Music | null;
  onRecording: (file: File, answer?: Answer) => void;
  onAnswer: (answer: Answer) => void;
}

/** Where a take is made: with the recorder, unless the kind has a way of its own. */
export function Studio({ homework }: { homework: Homework }) {
  const { id: assignment } = homework;
  const { Studio: Inside = RecordingStudio } = KINDS[homework.kind];
  const music = useMusic(homework);
  const { recording_bytes: limitBytes } = useLimits();
  const [recordings, answers] = [useTakeOutbox(), useAnswerOutbox()];
  const [openedMs] = useState(Date.now);
  const [tooLarge, setTooLarge] = useState<TooLargeError | null>(null);
  // As state, so that a student who has gone elsewhere is not pulled back.
  const [kept, setKept] = useState(false);

  function onRecording(file: File, answer?: Answer) {
    if (file.size > limitBytes) return setTooLarge(new TooLargeError(file.name, limitBytes));
    recordings.keep(file, { assignment, answer });
    setKept(true);
  }

  function onAnswer(answer: Answer) {
    answers.keep({ assignment, answer, answering_s: Math.max(Date.now() - openedMs, 0) / 1000 });
    setKept(true);
  }

  if (kept) return <Navigate to={`/homework/${assignment}/takes`} replace />;
  if (!mayMakeTake(homework)) return <Navigate to={`/homework/${assignment}`} replace />;
  return (
    <Loaded query={music}>
      {(loaded) => (
        <Suspense>
          {tooLarge && (
            <Dialog title={homework.title} onClose={() => setTooLarge(null)}>
              <ProblemAlert problem={tooLarge} />
            </Dialog>
          )}
          <Inside
            homework={homework}
            music={loaded}
            onRecording={onRecording}
            onAnswer={onAnswer}
          />
        </Suspense>
      )}
    </Loaded>
  );
}
