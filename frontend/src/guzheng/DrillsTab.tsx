import { Button, Group, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { NotebookPen, Printer, Shuffle } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate, useSearchParams } from "react-router";
import { TEACHING, useUser } from "../accounts/session";
import type { Schemas } from "../api/types";
import { Loaded } from "../app/Loaded";
import { ProblemAlert } from "../app/ProblemAlert";
import { saveText } from "../editor/requests";
import { keyLabel } from "../library/naming";
import classes from "../library/PieceActions.module.css";
import { MusicStand } from "../player/MusicStand";
import { ScorePlayer } from "../player/ScorePlayer";
import { usePlayer } from "../player/usePlayer";
import { useDrill, type DrillQuery } from "./requests";
import { FIGURES, SIGNS_BY_HAND, STANDARD_TUNING, TUNINGS, type Technique } from "./techniques";

const DEFAULTS = { compass: "middle", level: "1", tuning: STANDARD_TUNING, seed: "1" };
const SEEDS = 9999;

/** The whole choice lives in the address, so a drill can be sent as a link. */
export function DrillsTab() {
  const { t } = useTranslation();
  const [params, setParams] = useSearchParams();
  const asked: Record<string, string> = { ...DEFAULTS, ...Object.fromEntries(params) };
  const drill = useDrill(asked as DrillQuery);
  const chosen: typeof asked = { technique: drill.data?.technique ?? "tuo", ...asked };
  const choose = (changes: typeof asked) =>
    setParams({ ...asked, ...changes }, { replace: true, preventScrollReset: true });

  const group = (name: "right" | "figures" | "left", techniques: readonly Technique[]) => ({
    group: t(`guzheng.groups.${name}`),
    items: techniques.map((value) => ({ value, label: t(`guzheng.names.${value}`) })),
  });
  const choices = {
    technique: [
      group("right", SIGNS_BY_HAND.right),
      group("figures", FIGURES),
      group("left", SIGNS_BY_HAND.left),
    ],
    level: (["1", "2", "3"] as const).map((value) => ({
      value,
      label: t(`guzheng.drills.levels.${value}`),
    })),
    compass: (["low", "middle", "high", "whole"] as const).map((value) => ({
      value,
      label: t(`guzheng.drills.ranges.${value}`),
    })),
    tuning: TUNINGS.map((value) => ({ value, label: keyLabel(value) })),
  };
  return (
    <>
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="xs">
        {(["technique", "level", "compass", "tuning"] as const).map((name) => (
          <NativeSelect
            key={name}
            label={t(`guzheng.drills.${name}`)}
            labelProps={{ fz: "sm" }}
            data={choices[name]}
            value={chosen[name]}
            onChange={(event) => choose({ [name]: event.currentTarget.value })}
          />
        ))}
      </SimpleGrid>
      <Loaded query={drill}>
        {(data) => (
          <Drill
            drill={data}
            onAnother={() => choose({ seed: String((Number(asked.seed) % SEEDS) + 1) })}
          />
        )}
      </Loaded>
    </>
  );
}

function Drill({ drill, onAnother }: { drill: Schemas["Drill"]; onAnother: () => void }) {
  const { t } = useTranslation();
  const teaches = TEACHING.includes(useUser().role);
  const navigate = useNavigate();
  const player = usePlayer(drill.playback);
  useEffect(() => player.stop(), [player, drill]);
  const save = useMutation({
    mutationFn: () => saveText(drill.jianpu),
    onSuccess: ({ id, versions }) =>
      navigate(`/assignments/new?piece=${id}&version=${versions[0]?.id}`),
  });
  const plain = { variant: "default", className: classes.action };
  return (
    <>
      <Text>{t(`guzheng.how.${drill.technique as Technique}`)}</Text>
      <Group gap={6}>
        <Button className={classes.action} leftSection={<Shuffle size={16} />} onClick={onAnother}>
          {t("guzheng.drills.another")}
        </Button>
        <Button {...plain} leftSection={<Printer size={16} />} onClick={() => window.print()}>
          {t("library.piece.print")}
        </Button>
        {teaches && (
          <Button
            {...plain}
            leftSection={<NotebookPen size={16} />}
            loading={save.isPending}
            onClick={() => save.mutate()}
          >
            {t("assignments.assign")}
          </Button>
        )}
      </Group>
      <ProblemAlert problem={save.error} />
      <MusicStand>
        <ScorePlayer player={player} sheet={drill.sheet} />
      </MusicStand>
    </>
  );
}
