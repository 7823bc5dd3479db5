import { Anchor, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Assigned } from "../../feedback/assigned";
import { useTrack } from "../tracks";
import { optionsOf, useQuizWords, useTrackQuestions } from "./quiz";

/** The track that was set, and what is asked about it. */
export function TrackFacts({ assignment }: { assignment: Assigned }) {
  const { track = "", questions } = optionsOf(assignment);
  const title = useTrack(track).data?.title;
  if (!title) return null;
  return (
    <Text fw={500}>
      <Anchor component={Link} to={`/dance/tracks/${track}`} inherit underline="always">
        {title}
      </Anchor>
      {questions && <Asked track={track} asked={questions} />}
    </Text>
  );
}

function Asked({ track, asked }: { track: string; asked: string[] }) {
  const words = useQuizWords();
  const questions = useTrackQuestions(track).data?.questions ?? [];
  return questions
    .filter(({ id }) => asked.includes(id))
    .map((each) => ` · ${words.question(each)}`);
}
