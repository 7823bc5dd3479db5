import { Button, EmptyState } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Loaded } from "../../app/Loaded";
import { useAllHomework } from "../../homework/requests";
import type { Homework } from "../../homework/standing";
import type { Recording } from "../../media/recordings";
import type { Chart } from "../chart";
import { useTrack } from "../tracks";
import { optionsOf } from "./quiz";

export interface Danced {
  id: string;
  title: string;
  recording: Recording;
  chart: Chart;
}

interface Props {
  homework: Homework;
  children: (track: Danced) => ReactNode;
}

/** A dance's track, or the way to the listening exercise that the server holds it back for. */
export function SetTrack({ homework, children }: Props) {
  const { t } = useTranslation();
  const { track: id = "" } = optionsOf(homework);
  const query = useAllHomework();
  return (
    <Loaded query={query}>
      {(all) => {
        const quiz = all.find(
          (each) => each.kind === "listening" && !each.obstacle && optionsOf(each).track === id,
        );
        if (!quiz) return <Fetched id={id}>{children}</Fetched>;
        return (
          <EmptyState py="lg" description={t("danceExercise.listenFirst")}>
            <Button component={Link} to={`/homework/${quiz.id}`}>
              {quiz.title}
            </Button>
          </EmptyState>
        );
      }}
    </Loaded>
  );
}

function Fetched({ id, children }: { id: string; children: Props["children"] }) {
  return (
    <Loaded query={useTrack(id)}>
      {({ title, recording, analysis }) =>
        recording && analysis && children({ id, title, recording, chart: analysis.chart })
      }
    </Loaded>
  );
}
