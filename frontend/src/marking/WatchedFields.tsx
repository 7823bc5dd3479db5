import { Button, Kbd, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { ProblemAlert } from "../app/ProblemAlert";
import classes from "./WatchedFields.module.css";
import { LEVELS, type useWatching } from "./useWatching";

export function WatchedFields({ watching }: { watching: ReturnType<typeof useWatching> }) {
  const { t } = useTranslation();
  const { names, shares, current } = watching;
  if (!names.length) return null;
  return (
    <Stack gap={4} className={classes.watched} data-active={!!current || undefined}>
      <Text size="xs" c="dimmed">
        {t("marking.watched.lead")}
      </Text>
      {names.map((name) => (
        <div
          key={name}
          role="group"
          aria-label={t(`feedback.indicators.${name}`)}
          aria-current={name === current}
          className={classes.row}
        >
          <Text size="sm" lh={1.1}>
            {t(`feedback.indicators.${name}`)}
          </Text>
          <Button.Group>
            {LEVELS.map((share) => (
              <Button
                key={share}
                className={classes.level}
                variant={shares[name] === share ? "filled" : "default"}
                aria-pressed={shares[name] === share}
                onClick={() => watching.give(name, shares[name] === share ? undefined : share)}
              >
                {100 * share}
              </Button>
            ))}
          </Button.Group>
        </div>
      ))}
      <Text size="xs" c="dimmed" className={classes.keys}>
        <Kbd size="xs">W</Kbd> {t("marking.watched.keys")}
      </Text>
      <ProblemAlert problem={watching.problem} />
    </Stack>
  );
}
