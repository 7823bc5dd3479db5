import { Alert, Box, Button, Group, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Dialog } from "../app/Dialog";
import { ProblemAlert } from "../app/ProblemAlert";
import { CALIBRATION, clapsIn, delayOf, withoutClick, type Way } from "./delay";
import { Ear } from "./Ear";
import { Pad } from "./Pad";
import { useBeat } from "./useBeat";

interface Props {
  way: Way;
  onMeasured: (delayS: number) => void;
  onClose: () => void;
}

/** Measures the device's delay from strokes made with a steady click. */
export function Calibration({ way, onMeasured, onClose }: Props) {
  const { t } = useTranslation();
  const beat = useBeat(CALIBRATION);
  const { data, error, mutate, reset } = useMutation({
    mutationFn: async (strokesS: number[] | Promise<number[]>) => delayOf(await strokesS),
    onSuccess: (result) => typeof result === "number" && onMeasured(result),
    networkMode: "always",
  });
  const shared = { beat, onStart: reset };
  return (
    <Dialog title={t("rhythm.delay.title")} onClose={onClose}>
      <Stack>
        {typeof data === "number" ? (
          <>
            <Alert>{t("rhythm.delay.result", { ms: String(Math.round(1000 * data)) })}</Alert>
            <Group justify="flex-end">
              <Button variant="default" onClick={reset}>
                {t("rhythm.delay.again")}
              </Button>
              <Button onClick={onClose}>{t("rhythm.delay.done")}</Button>
            </Group>
          </>
        ) : (
          <>
            <Text>{t(`rhythm.delay.how.${way}`)}</Text>
            {data && <Alert color="yellow">{t(`rhythm.delay.${data}`)}</Alert>}
            <ProblemAlert problem={error} />
            {way === "tap" ? (
              <Pad {...shared} onTapped={(tapsS, startS) => mutate(tapsS.map((s) => s - startS))} />
            ) : (
              <Box mx="-md">
                <Ear
                  {...shared}
                  onHeard={(file, startS) =>
                    mutate(withoutClick(file).then((samples) => clapsIn(samples, startS)))
                  }
                />
              </Box>
            )}
          </>
        )}
      </Stack>
    </Dialog>
  );
}
