import { Button, Group, Input, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api, bodyOf } from "../../api/client";
import type { Fields } from "../../assignments/form/draft";
import { SearchField } from "../../assignments/form/SearchField";
import { formatClock } from "../../i18n/format";
import { useTrack } from "../tracks";
import { optionsOf } from "./quiz";

export function TrackField({ draft, change }: Fields) {
  const { t } = useTranslation();
  const { track } = optionsOf(draft);
  const label = t("danceExercise.form.track");
  if (track) {
    return (
      <Input.Wrapper size="md" label={label} labelElement="div">
        <Group justify="space-between" wrap="nowrap">
          <TrackName id={track} />
          <Button variant="default" flex="none" onClick={() => change({ options: {} })}>
            {t("assignments.form.otherPiece")}
          </Button>
        </Group>
      </Input.Wrapper>
    );
  }
  return (
    <Stack gap={6}>
      <SearchField
        label={label}
        placeholder={t("dance.table.search")}
        eager
        name="tracks"
        search={(query, signal) => bodyOf(api.GET("/api/tracks", { params: { query }, signal }))}
        describe={({ title, duration_s: durationS }) => ({
          label: title,
          description: durationS ? formatClock(durationS) : t("danceExercise.form.notAnalysed"),
          disabled: !durationS,
        })}
        onPick={({ id, title }) =>
          change({
            options: { track: id },
            // A track's title may name its style or its instrument.
            title: draft.title || (draft.kind === "dance" ? title : t("danceExercise.quiz.title")),
          })
        }
        empty={
          <Button component={Link} to="/dance" variant="subtle">
            {t("danceExercise.form.addTrack")}
          </Button>
        }
      />
    </Stack>
  );
}

function TrackName({ id }: { id: string }) {
  return <Text size="lg">{useTrack(id).data?.title}</Text>;
}
