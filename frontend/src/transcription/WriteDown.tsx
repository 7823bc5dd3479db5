/** The ways in from the hum pages. */

import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { PenLine } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate } from "react-router";
import { api, bodyOf } from "../api/client";
import { ProblemAlert } from "../app/ProblemAlert";
import { startTranscript, useMayTranscribe } from "./transcripts";

const BUTTON = { variant: "light", px: "sm", leftSection: <PenLine size={16} /> } as const;

export function WriteDownLink() {
  const { t } = useTranslation();
  if (!useMayTranscribe()) return null;
  return (
    <Button {...BUTTON} component={Link} to="/transcriptions">
      {t("transcription.title")}
    </Button>
  );
}

/** The transcript gets a copy of the recording, so that deleting either leaves the other. */
export function WriteDownHum({ recording: id }: { recording: string }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const starting = useMutation({
    async mutationFn() {
      const request = { params: { path: { id } }, parseAs: "blob" } as const;
      const sound = await bodyOf(api.GET("/api/recordings/{id}/audio", request));
      return startTranscript({
        file: new File([sound], "hum"),
        title: t("transcription.untitled"),
      });
    },
  });
  const start = () =>
    starting.mutate(undefined, { onSuccess: (made) => navigate(`/transcriptions/${made}`) });
  if (!useMayTranscribe()) return null;
  return (
    <>
      <Button {...BUTTON} w="fit-content" loading={starting.isPending} onClick={start}>
        {t("transcription.offerThis")}
      </Button>
      <ProblemAlert problem={starting.error} />
    </>
  );
}
