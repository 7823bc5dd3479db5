import { Button, EmptyState, Group, Stack, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { nameOf } from "../accounts/session";
import type { Schemas } from "../api/types";
import { ChipField } from "../app/ChipField";
import { Loaded } from "../app/Loaded";
import { ProblemAlert } from "../app/ProblemAlert";
import { Rows } from "../app/Rows";
import { Section } from "../app/Section";
import { useStrayFocus } from "../app/useStrayFocus";
import { useClassroom } from "../classrooms/classes";
import classes from "./Choir.module.css";
import { RangeBar } from "./RangeBar";
import { placeSingers, singersQuery } from "./requests";
import { choirOf, CHOIRS, suggestionFor, voicesFor } from "./voices";
import type { Choir, Singer, Voice } from "./voices";

export function VoicesTab() {
  const { t } = useTranslation();
  const query = useQuery(singersQuery(useClassroom().id));
  return (
    <Section
      title={t("choir.placing.title")}
      lead={t("choir.placing.advice", { address: `${location.origin}/voice` })}
    >
      <Loaded query={query}>
        {({ singers }) =>
          singers.length ? (
            <Placing singers={singers} />
          ) : (
            <EmptyState py="lg" description={t("choir.placing.nobody")}>
              <Button component={Link} to="../students">
                {t("gradebook.addStudents")}
              </Button>
            </EmptyState>
          )
        }
      </Loaded>
    </Section>
  );
}

function Placing({ singers }: { singers: Singer[] }) {
  const { t } = useTranslation();
  const { id, archived } = useClassroom();
  const [choir, setChoir] = useState(() => choirOf(singers));
  // One at a time, so that the last answer is the one that holds every tap.
  const placing = useMutation({
    mutationFn: (placings: Schemas["PlacingRequest"][]) => placeSingers(id, placings),
    scope: { id: "placing" },
  });
  const voices = voicesFor(singers, choir);
  const countOf = (wanted: Voice | null) => singers.filter(({ voice }) => voice === wanted).length;
  const suggested = singers.flatMap((singer) => {
    const voice = !singer.voice && suggestionFor(singer, choir);
    return voice ? { student: singer.id, voice } : [];
  });
  const tally = useStrayFocus<HTMLParagraphElement>(suggested.length === 0);
  const counts: string[] = voices.map((voice) =>
    t("choir.placing.singers", {
      voice: t(`choir.voices.${voice}`),
      singers: String(countOf(voice)),
    }),
  );
  if (countOf(null)) counts.push(t("choir.placing.without", { count: countOf(null) }));
  return (
    <Stack>
      <ChipField
        label={t("choir.placing.choir")}
        choices={Object.keys(CHOIRS) as Choir[]}
        nameOf={(name) => t(`choir.placing.choirs.${name}`)}
        value={choir}
        onChange={setChoir}
      />
      <Group justify="space-between">
        <Text ref={tally} tabIndex={-1} role="status" size="sm" fw={500}>
          {counts.join(" · ")}
        </Text>
        {suggested.length > 0 && !archived && (
          <Button onClick={() => placing.mutate(suggested)}>
            {t("choir.placing.acceptAll", { count: suggested.length })}
          </Button>
        )}
      </Group>
      <ProblemAlert problem={placing.error} />
      <Rows label={t("choir.placing.title")}>
        {singers.map((singer) => (
          <SingerRow
            key={singer.id}
            singer={singer}
            voices={voices}
            suggestion={suggestionFor(singer, choir)}
            onPlace={
              archived ? undefined : (voice) => placing.mutate([{ student: singer.id, voice }])
            }
          />
        ))}
      </Rows>
    </Stack>
  );
}

interface RowProps {
  singer: Singer;
  voices: Voice[];
  suggestion?: Voice;
  onPlace?: (voice: Voice | null) => void;
}

function SingerRow({ singer, voices, suggestion, onPlace }: RowProps) {
  const { t } = useTranslation();
  const name = nameOf(singer);
  return (
    <li className={classes.singer}>
      <div>
        <Group justify="space-between" gap="0 1rem">
          <Text fw={500}>{name}</Text>
          <Text size="sm" c="dimmed">
            {suggestion
              ? t("choir.placing.suits", { voice: t(`choir.voices.${suggestion}`) })
              : t("choir.placing.noRange")}
          </Text>
        </Group>
        {singer.range && <RangeBar range={singer.range} />}
      </div>
      <div className={classes.choices} role="group" aria-label={name}>
        {voices.map((voice) => (
          <Button
            key={voice}
            px={0}
            fz={voices.length > CHOIRS.mixed.length ? "xs" : "sm"}
            variant={voice === singer.voice ? "filled" : "default"}
            aria-pressed={voice === singer.voice}
            disabled={!onPlace && voice !== singer.voice}
            onClick={() => onPlace?.(voice === singer.voice ? null : voice)}
          >
            {t(`choir.voices.${voice}`)}
          </Button>
        ))}
      </div>
    </li>
  );
}
