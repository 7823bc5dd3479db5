import { Anchor, Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { ProblemAlert } from "../../app/ProblemAlert";
import { at } from "../../classrooms/classes";
import { pitchName } from "../../player/pitch";
import { changed, type Analysis, type Track } from "../tracks";
import { Fact } from "./Settling";
import classes from "./Track.module.css";

export function Melody({ track, analysis }: { track: Track; analysis: Analysis }) {
  const { t } = useTranslation();
  const adding = useMutation({
    mutationFn: () => changed(api.POST("/api/tracks/{id}/melody", { params: at(track) })),
  });
  const { melody } = analysis.findings;
  if (!melody) return <Text>{t("dance.melody.none")}</Text>;
  const { lowest, highest } = melody;
  return (
    <>
      <Fact name={t("dance.melody.range", { count: highest - lowest })}>
        {`${pitchName(lowest)} – ${pitchName(highest)}`}
      </Fact>
      <Contour {...melody} />
      {track.melody_piece ? (
        <Anchor component={Link} to={`/library/${track.melody_piece}`} size="sm">
          {t("dance.melody.inLibrary")}
        </Anchor>
      ) : (
        track.may_change && (
          <Button variant="default" loading={adding.isPending} onClick={() => adding.mutate()}>
            {t("dance.melody.add")}
          </Button>
        )
      )}
      <ProblemAlert problem={adding.error} />
    </>
  );
}

function Contour({ lowest, highest, contour }: Schemas["MelodyOutline"]) {
  const { t } = useTranslation();
  const strokes = contour.map((pitch, point) =>
    pitch === null ? "" : `${contour[point - 1] ? "L" : "M"}${point} ${highest - pitch}h0.01`,
  );
  return (
    <svg
      className={classes.contour}
      viewBox={`-1 -1 ${contour.length + 1} ${highest - lowest + 2}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={t("dance.melody.contour")}
    >
      <path d={strokes.join("")} />
    </svg>
  );
}
