import { NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import { TEACHING, useUser } from "../../accounts/session";
import type { Schemas } from "../../api/types";
import { Loaded } from "../../app/Loaded";
import { ProblemAlert } from "../../app/ProblemAlert";
import { useStrayFocus } from "../../app/useStrayFocus";
import { Guesses } from "../Guesses";
import {
  isExample,
  useNameOf,
  useTagging,
  useTrackTags,
  useVocabularies,
  type Suggestion,
  type Vocabulary,
} from "./vocabularies";

const NONE_FITS = "none";

/** A track's tag in each vocabulary, for a teacher to confirm or fix. Render it once the track is analysed. */
export function TrackTags({ track }: { track: { id: string } }) {
  return TEACHING.includes(useUser().role) && <Fields track={track.id} />;
}

const suggests = (vocabulary: Vocabulary) => !!vocabulary.method_in_use && !isExample(vocabulary);

function Fields({ track }: { track: string }) {
  const vocabularies = useVocabularies().data ?? [];
  const trainedFirst = vocabularies.toSorted((a, b) => Number(suggests(b)) - Number(suggests(a)));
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
  const labelName = (id: number) => {
    const label = vocabulary.labels.find((each) => each.id === id);
    return label ? nameOf(label) : "";
  };
  const offered = suggests(vocabulary) ? suggestion : undefined;
  const untagged = offered?.label
    ? t("vocabularies.tag.suggested", { label: labelName(offered.label) })
    : t(offered ? "vocabularies.tag.unsure" : "vocabularies.tag.untagged");
  const select = useStrayFocus<HTMLSelectElement>(tag?.label);
  const guesses = !tag && suggestion && (
    <Guesses
      guesses={suggestion.guesses.filter(({ label }) => labelName(label))}
      nameOf={labelName}
      onPick={(label) => tagging.mutate({ track, label })}
    />
  );
  const chosen = tagging.isPending ? tagging.variables.label : tag?.label;

  function choose(value: string) {
    const label = value === NONE_FITS ? null : Number(value) || undefined;
    tagging.mutate({ track, label });
  }

  return (
    <Stack gap={6} role="group" aria-label={nameOf(vocabulary)}>
      <NativeSelect
        ref={select}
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
      {tag && (
        <Text size="xs" c="dimmed">
          {t(tag.locked ? "vocabularies.tag.locked" : "vocabularies.tag.confirmed")}
        </Text>
      )}
      {guesses && offered && (
        <>
          {guesses}
          <Text size="xs" c="dimmed">
            {t("vocabularies.tag.by", { method: t(`vocabularies.methods.${offered.method}`) })}
          </Text>
        </>
      )}
      {guesses && !offered && (
        <details>
          <Text component="summary" size="sm" c="var(--accent)" py={6}>
            {t("vocabularies.tag.example")}
          </Text>
          <Text size="sm" c="dimmed" mb={6}>
            {t("vocabularies.exampleLimits")}
          </Text>
          {guesses}
        </details>
      )}
      <ProblemAlert problem={tagging.error} />
    </Stack>
  );
}
