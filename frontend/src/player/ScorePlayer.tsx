import { Button, Group, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { BarRange } from "../notation/sheet";
import { FollowedNotation, seekToNote, type FollowedProps } from "./FollowedNotation";
import classes from "./Transport.module.css";
import { Transport } from "./Transport";
import { usePlayerState } from "./usePlayer";

/**
 * A score to read and hear: `<ScorePlayer player={usePlayer(playback)} sheet={sheet} />`.
 * Only `bars` are played, if given. A tap moves the player to a note, or chooses bars while the loop is on.
 */
export function ScorePlayer(props: Omit<FollowedProps, "selection" | "onSelect">) {
  const { player, bars, onNoteClick } = props;
  const loop = usePlayerState(player, (state) => state.settings.loop);
  const [chosen, setChosen] = useState<BarRange | null>(null);
  const selection = loop ? chosen : null;
  const { first, last } = selection ?? bars ?? {};
  useEffect(
    () => player.set({ bars: first && last ? { first, last } : null }),
    [player, first, last],
  );

  function moveTo(id: string) {
    seekToNote(props, id);
    onNoteClick?.(id);
  }

  return (
    <div className={classes.score}>
      <div className={classes.dock}>
        <Transport player={player} />
        {loop && <LoopHint selection={selection} onClear={() => setChosen(null)} />}
      </div>
      <FollowedNotation
        {...props}
        {...(loop
          ? { selection, onSelect: setChosen, onNoteClick: undefined }
          : { onNoteClick: moveTo })}
      />
    </div>
  );
}

function LoopHint({ selection, onClear }: { selection: BarRange | null; onClear: () => void }) {
  const { t } = useTranslation();
  const [first, last] = [String(selection?.first), String(selection?.last)];
  return (
    <Group gap="xs" mih={30} wrap="nowrap">
      <Text size="sm" c="dimmed">
        {!selection && t("player.loopHint")}
        {selection &&
          (first === last
            ? t("player.loopingBar", { first })
            : t("player.loopingBars", { first, last }))}
      </Text>
      {selection && (
        <Button variant="subtle" size="compact-sm" flex="none" onClick={onClear}>
          {t("player.loopAll")}
        </Button>
      )}
    </Group>
  );
}
