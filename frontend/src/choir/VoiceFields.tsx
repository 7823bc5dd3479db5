import { Alert, Button, Group, Input, NativeSelect, SimpleGrid } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { Loaded } from "../app/Loaded";
import type { Fields } from "../assignments/form/draft";
import { pitchName } from "../player/pitch";
import { singersQuery, useLines } from "./requests";
import { voicesFor, type Place } from "./voices";

export function VoiceFields(fields: Fields) {
  const { version } = fields.draft;
  return version && <Mapping {...fields} version={version.id} />;
}

/** The line of the score that each of the class's voice parts sings. */
function Mapping({ draft, change, version }: Fields & { version: number }) {
  const { t } = useTranslation();
  const query = useLines(version);
  const singers = useQuery(singersQuery(draft.classroom)).data?.singers ?? [];
  const chosen = draft.options.voices as Record<string, Place> | undefined;

  function nameOf({ name, place: { part, line }, lowest, highest }: Schemas["SingableLine"]) {
    const words = [
      name || t("assignments.form.partNumber", { number: String(part + 1) }),
      line != null && t("assignments.form.lineNumber", { number: String(line + 1) }),
      `${pitchName(lowest)}–${pitchName(highest)}`,
    ];
    return words.filter(Boolean).join(" · ");
  }

  if (query.data?.lines.length === 1) return <Unison />;
  return (
    <Input.Wrapper
      size="md"
      labelElement="div"
      label={t("choir.mapping.title")}
      description={t("choir.mapping.advice")}
    >
      <Loaded query={query}>
        {({ lines, guess }) => (
          <SimpleGrid cols={{ base: 1, xs: 2 }} mt="xs" verticalSpacing="xs">
            {voicesFor(singers).map((voice) => {
              const own = chosen?.[voice] ?? guess[voice];
              return (
                <NativeSelect
                  key={voice}
                  label={t(`choir.voices.${voice}`)}
                  data={lines.map((line, index) => ({ value: String(index), label: nameOf(line) }))}
                  value={lines.findIndex(
                    ({ place }) => place.part === own?.part && place.line === own.line,
                  )}
                  onChange={({ target }) => {
                    const voices = { ...chosen, [voice]: lines[Number(target.value)]?.place };
                    change({ options: { ...draft.options, voices } });
                  }}
                />
              );
            })}
          </SimpleGrid>
        )}
      </Loaded>
    </Input.Wrapper>
  );
}

function Unison() {
  const { t } = useTranslation();
  return (
    <Alert color="gray" role="note">
      <Group justify="space-between" gap="xs">
        {t("choir.mapping.unison")}
        <Button component={Link} to="/library/import" variant="default">
          {t("choir.mapping.import")}
        </Button>
      </Group>
    </Alert>
  );
}
