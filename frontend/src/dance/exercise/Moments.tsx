import { ActionIcon, Button, Group, Text } from "@mantine/core";
import { Play, X } from "lucide-react";
import type { RefObject } from "react";
import { useTranslation } from "react-i18next";
import { formatClock } from "../../i18n/format";
import type { PlayerHandle } from "../../media/RecordingPlayer";

/** A change is heard only against what came before it. */
const LEAD_S = 3;

interface Props {
  label: string;
  timesS: number[];
  player: RefObject<PlayerHandle | null>;
  onRemove?: (timeS: number) => void;
}

/** Boundaries, each of which can be heard. */
export function Moments({ label, timesS, player, onRemove }: Props) {
  const { t } = useTranslation();
  return (
    <Group gap="xs" role="group" aria-label={label}>
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      {timesS.map((timeS, index) => {
        const time = formatClock(timeS);
        return (
          <Group key={index} gap={0}>
            <Button
              variant="default"
              px="xs"
              leftSection={<Play size={14} />}
              aria-label={t("danceExercise.sections.hear", { time })}
              onClick={() => player.current?.playSpan(timeS - LEAD_S, Infinity)}
            >
              {time}
            </Button>
            {onRemove && (
              <ActionIcon
                size={36}
                variant="subtle"
                color="gray"
                aria-label={t("danceExercise.sections.remove", { time })}
                onClick={() => onRemove(timeS)}
              >
                <X size={16} />
              </ActionIcon>
            )}
          </Group>
        );
      })}
      {!timesS.length && "–"}
    </Group>
  );
}
