import type { ComponentProps } from "react";
import { useTranslation } from "react-i18next";
import { RecordingPlayer } from "../../media/RecordingPlayer";
import type { Quiz } from "./quiz";

type Props = Pick<ComponentProps<typeof RecordingPlayer>, "ref" | "onTime"> & { quiz: Quiz };

/** With no waveform and no picture, which would show the sections and the instruments. */
export function TrackSound({ quiz: { recording }, ...player }: Props) {
  const label = useTranslation().t("danceExercise.form.track");
  if (!recording) return null;
  const sound = { ...recording, video_url: null, video_job: null };
  return <RecordingPlayer {...player} recording={sound} label={label} />;
}
