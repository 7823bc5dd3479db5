import {
  Alert,
  Badge,
  Group,
  NativeSelect,
  Paper,
  SimpleGrid,
  Stack,
  Text,
  Title,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { ProblemAlert } from "../../app/ProblemAlert";
import { Section } from "../../app/Section";
import { at } from "../../classrooms/classes";
import { useExplain } from "../../i18n/explain";
import { formatMoment, formatShare } from "../../i18n/format";
import { Confusion } from "./Confusion";
import {
  changing,
  useNameOf,
  useWithLabelNames,
  type Training,
  type Vocabulary,
} from "./vocabularies";

/** Below this many tracks, an accuracy can be out by 15 points or more. */
const FEW_TRACKS = 40;

/** How each method did on tracks that it had not learnt from, and which of them suggests tags. */
export function Results({ vocabulary, training }: { vocabulary: Vocabulary; training: Training }) {
  const { t, i18n } = useTranslation();
  const [nameOf, explain, withLabelNames] = [
    useNameOf(),
    useExplain(),
    useWithLabelNames(vocabulary),
  ];
  const { usable_methods: usable, method_in_use: inUse } = vocabulary;
  const names = training.labels.map(({ id, name }) =>
    nameOf(vocabulary.labels.find((label) => label.id === id) ?? { name, name_zh: "" }),
  );
  const lead = t("vocabularies.results.lead", {
    source: t(`vocabularies.results.sources.${training.source}`, {
      moment: formatMoment(training.created_at, i18n.language),
    }),
    tracks: String(training.tracks),
    groups: String(training.groups),
  });
  const cautions = [
    ...(usable.length < training.methods.length ? [t("vocabularies.results.outdated")] : []),
    ...(training.tracks < FEW_TRACKS ? [t("vocabularies.results.few")] : []),
    ...training.notices.map((notice) => explain(withLabelNames(notice))),
  ];
  return (
    <Section title={t("vocabularies.results.title")} lead={lead}>
      {cautions.length > 0 && (
        <Alert color="gray" role="note">
          {cautions.map((caution) => (
            <div key={caution}>{caution}</div>
          ))}
        </Alert>
      )}
      {usable.length > 1 && <MethodChoice vocabulary={vocabulary} />}
      <Text size="sm" c="dimmed">
        {t("vocabularies.results.matrix")}
      </Text>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {training.methods
          .toSorted(
            (a, b) => b.balanced_accuracy - a.balanced_accuracy || b.sure_share - a.sure_share,
          )
          .map(({ method, accuracy, balanced_accuracy, sure_share, confusion }) => (
            <Paper key={method} withBorder p="md" miw={0}>
              <Stack gap="xs">
                <Group justify="space-between" wrap="nowrap">
                  <Title order={3} size="h5">
                    {t(`vocabularies.methods.${method}`)}
                  </Title>
                  {method === inUse && <Badge flex="none">{t("vocabularies.results.inUse")}</Badge>}
                </Group>
                <div>
                  <Text size="xl" fw={600}>
                    {t("vocabularies.standing.trained", { accuracy: formatShare(accuracy) })}
                  </Text>
                  <Text size="sm" c="dimmed">
                    {t("vocabularies.results.figures", {
                      balanced: formatShare(balanced_accuracy),
                      unsure: formatShare(1 - sure_share),
                    })}
                  </Text>
                </div>
                <Confusion
                  label={t(`vocabularies.methods.${method}`)}
                  names={names}
                  counts={confusion}
                />
              </Stack>
            </Paper>
          ))}
      </SimpleGrid>
    </Section>
  );
}

function MethodChoice({ vocabulary }: { vocabulary: Vocabulary }) {
  const { t } = useTranslation();
  const choosing = useMutation({
    mutationFn: (method: Vocabulary["method"]) =>
      changing(
        api.PUT("/api/vocabularies/{id}/method", { params: at(vocabulary), body: { method } }),
      ),
  });
  const choices = ["auto", ...vocabulary.usable_methods] as const;
  const chosen = choosing.isPending ? choosing.variables : vocabulary.method;
  return (
    <>
      <NativeSelect
        maw="24rem"
        label={t("vocabularies.results.choice")}
        value={choices.includes(chosen) ? chosen : "auto"}
        data={choices.map((value) => ({ value, label: t(`vocabularies.methods.${value}`) }))}
        onChange={(event) => choosing.mutate(event.currentTarget.value as Vocabulary["method"])}
      />
      <ProblemAlert problem={choosing.error} />
    </>
  );
}
