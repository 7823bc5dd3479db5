import { Alert } from "@mantine/core";
import { MicOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Obstacle } from "./microphone";
import classes from "./Recorder.module.css";

export function ObstacleAlert({ obstacle }: { obstacle: Obstacle | null }) {
  const { t } = useTranslation();
  if (!obstacle) return null;
  return (
    <Alert
      className={classes.obstacle}
      color="red"
      icon={<MicOff />}
      title={t(`recorder.obstacles.${obstacle}.title`)}
    >
      {t(`recorder.obstacles.${obstacle}.advice`)}
    </Alert>
  );
}
