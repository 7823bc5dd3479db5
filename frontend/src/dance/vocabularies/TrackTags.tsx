import { Button, Group, NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import { TEACHING, useUser } from "../../accounts/session";
import type { Schemas } from "../../api/types";
import { Loaded } from "../../app/Loaded";
import { ProblemAlert } from "../../app/ProblemAlert";
import {
  percent,
  useNameOf,
  useTagging,
  useTrackTags,
  useVocabularies,
  type Suggestion,
  type Vocabulary,
} from "./vocabularies";

const GUESSES_SHOWN = 3;
const NONE_FITS = "none";

/** A track's tag in each vocabulary, for a teacher to confirm or fix. Render it once the track is analysed. */
export function TrackTags({ track }: { track: { id: string } }) {
  return TEACHING.includes(useUser().role) && <Fields track={track.id} />;
}

function Fields({ track }: { track: string }) {
  const vocabularies = useVocabularies().data ?? [];
  const trainedFirst = vocabularies.toSorted(
    (a, b) => Number(!a.method_in_use) - Number(!b.method_in_use),
  );
  return (
    <Loaded query={useTrackTags(track)}>
      {({ tags, suggestions }) => (
        <SimpleGrid type="container" cols={{ base: 1, "34rem": 2 }}>
          {trainedFirst.map((vocabulary) => (
            <Field
              key={vocabulary.id}
              track={track}
              vocabulary={vocabulary}
              tag={tags.find((each) => each.vocabulary === vocabulary.id)}
              suggestion={suggestions.find((each) => each.vocabulary === vocabulary.id)}
            />
          ))}
        </SimpleGrid>
      )}
    </Loaded>
  );
}

interface FieldProps {
  track: string;
  vocabulary: Vocabulary;
  tag: Schemas["TeachersTag"] | undefined;
  suggestion: Suggestion | undefined;
}

function Field({ track, vocabulary, tag, suggestion }: FieldProps) {
  const { t } = useTranslation();
  const nameOf = useNameOf();
  const tagging = useTagging(vocabulary.id);
  const labelOf = (id: number | null) => vocabulary.labels.find((label) => label.id === id);
  const suggested = suggestion && labelOf(suggestion.label);
  const untagged = suggested
    ? t("vocabularies.tag.suggested", { label: nameOf(suggested) })
    : t(suggestion ? "vocabularies.tag.unsure" : "vocabularies.tag.untagged");
  const chosen = tagging.isPending ? tagging.variables.label : tag?.label;

  function choose(value: string) {
    const label = value === NONE_FITS ? null : Number(value) || undefined;
    tagging.mutate({ track, label });
  }

  return (
    <Stack gap={6} role="group" aria-label={nameOf(vocabulary)}>
      <NativeSelect
        label={nameOf(vocabulary)}
        value={chosen === undefined ? "" : String(chosen ?? NONE_FITS)}
        disabled={tag?.locked}
        leftSection={tag && <Check size={18} color="var(--accent)" />}
        onChange={(event) => choose(event.currentTarget.value)}
        data={[
          { value: "", label: untagged },
          ...vocabulary.labels.map((label) => ({ value: String(label.id), label: nameOf(label) })),
          { value: NONE_FITS, label: t("vocabularies.tag.noneFits") },
        ]}
      />
      {!tag && suggestion && (
        <Group gap={6}>
          {suggestion.guesses.slice(0, GUESSES_SHOWN).map(({ label: id, probability }) => {
            const label = labelOf(id);
            return (
              label && (
                <Button
                  key={id}
                  px="sm"
                  radius="xl"
                  variant={label === suggested ? "light" : "default"}
                  onClick={() => tagging.mutate({ track, label: id })}
                >
                  {nameOf(label)} {percent(probability)}
                </Button>
              )
            );
          })}
        </Group>
      )}
      <Text size="xs" c="dimmed">
        {tag
          ? t(tag.locked ? "vocabularies.tag.locked" : "vocabularies.tag.confirmed")
          : suggestion
            ? t("vocabularies.tag.by", { method: t(`vocabularies.methods.${suggestion.method}`) })
            : !vocabulary.method_in_use && t("vocabularies.tag.untrained")}
      </Text>
      <ProblemAlert problem={tagging.error} />
    </Stack>
  );
}
