import { Button, type ButtonProps } from "@mantine/core";
import { Play, Square } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Playback } from "./usePlayback";

interface Props extends ButtonProps {
  playback: Playback;
  fromS: number;
}

export function PlayButton({ playback, fromS, children, ...button }: Props) {
  const { t } = useTranslation();
  const playing = playback.timeS !== null;
  const Icon = playing ? Square : Play;
  return (
    <Button
      leftSection={<Icon size={14} fill="currentColor" />}
      onClick={() => (playing ? playback.stop() : playback.play(fromS))}
      {...button}
    >
      {playing ? t("player.stop") : (children ?? t("player.play"))}
    </Button>
  );
}
