import { Button, Group, Input, NativeSelect, Paper, Stack } from "@mantine/core";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Shuffle } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import type { paths } from "../api/schema";
import type { Schemas } from "../api/types";
import { Loaded } from "../app/Loaded";
import { ProblemAlert } from "../app/ProblemAlert";
import { WHOLE_PIECE, type Fields } from "../assignments/form/draft";
import { musicXmlOf, saveText } from "../editor/requests";
import { ScorePlayer } from "../player/ScorePlayer";
import { usePlayer } from "../player/usePlayer";

type Query = NonNullable<paths["/api/rhythm/pattern"]["get"]["parameters"]["query"]>;
type Pattern = Schemas["RhythmPattern"];

const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8"] as const;
const LENGTHS = ["2", "4", "8"];
const SEEDS = 9999;

/** The rhythm that is chosen becomes a private piece of the teacher's, and the draft's music. */
export function PatternPicker({ draft, change }: Fields) {
  const { t, i18n } = useTranslation();
  const [asked, setAsked] = useState(() => ({
    level: 1,
    bars: 4,
    seed: 1 + Math.floor(Math.random() * SEEDS),
  }));
  const query = { ...asked, language: i18n.language } as Query;
  const pattern = useQuery({
    queryKey: ["rhythm pattern", query],
    // The client's types turn pairs into lists.
    queryFn: () =>
      bodyOf(api.GET("/api/rhythm/pattern", { params: { query } })) as Promise<Pattern>,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const save = useMutation({
    mutationFn: (jianpu: string) => saveText(jianpu),
    onSuccess: ({ id: piece, title, versions }) =>
      change({
        ...WHOLE_PIECE,
        version: { id: Number(versions[0]?.id), piece },
        title: draft.title || title,
      }),
  });
  return (
    <Input.Wrapper size="md" label={t("rhythm.pattern.label")} labelElement="div">
      <Stack gap="xs">
        <Group gap="xs" wrap="nowrap">
          <NativeSelect
            flex={1}
            aria-label={t("rhythm.pattern.level")}
            data={LEVELS.map((value) => ({
              value,
              label: `${value} · ${t(`rhythm.pattern.levels.${value}`)}`,
            }))}
            value={asked.level}
            onChange={({ target }) => setAsked({ ...asked, level: Number(target.value) })}
          />
          <NativeSelect
            aria-label={t("rhythm.pattern.length")}
            data={LENGTHS.map((bars) => ({
              value: bars,
              label: t("rhythm.pattern.bars", { bars }),
            }))}
            value={asked.bars}
            onChange={({ target }) => setAsked({ ...asked, bars: Number(target.value) })}
          />
        </Group>
        <Loaded query={pattern}>
          {(shown) => (
            <>
              <Preview pattern={shown} />
              <Group gap="xs">
                <Button loading={save.isPending} onClick={() => save.mutate(shown.jianpu)}>
                  {t("rhythm.pattern.use")}
                </Button>
                <Button
                  variant="default"
                  leftSection={<Shuffle size={16} />}
                  onClick={() => setAsked({ ...asked, seed: (asked.seed % SEEDS) + 1 })}
                >
                  {t("rhythm.pattern.another")}
                </Button>
              </Group>
            </>
          )}
        </Loaded>
        <ProblemAlert problem={save.error} />
      </Stack>
    </Input.Wrapper>
  );
}

function Preview({ pattern }: { pattern: Pattern }) {
  const player = usePlayer(pattern.playback, { metronome: true });
  useEffect(() => player.stop(), [player, pattern]);
  return (
    <Paper withBorder px="xs" pb="xs">
      <ScorePlayer
        player={player}
        sheet={pattern.sheet}
        musicXml={() => musicXmlOf(pattern.jianpu)}
        titles="never"
      />
    </Paper>
  );
}
