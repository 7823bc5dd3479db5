import { Button, Checkbox, CloseButton, Group, NativeSelect, Radio } from "@mantine/core";
import { SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useGroups, type Classroom } from "../../classrooms/classes";
import { newArm, type ArmDraft, type Design, type DesignFields } from "./design";

const SCHEMES = ["student", "blocked", "class", "existing"] as const;
/** The server's. */
const [FEWEST_ARMS, MOST_ARMS] = [2, 8];
const NOBODY = { classrooms: [], groups: [] };

/** Who is invited, and how they are divided. */
export function GroupFields({ classes, ...fields }: DesignFields & { classes: Classroom[] }) {
  const { design, change } = fields;
  const { t } = useTranslation();
  function chooseClasses(ids: string[]) {
    const classrooms = ids.map(Number);
    const isFewer = classrooms.length < design.classrooms.length;
    change({ classrooms, ...(isFewer && { arms: emptied(design.arms) }) });
  }
  return (
    <>
      <Checkbox.Group
        size="md"
        label={t("studies.facts.classes")}
        value={design.classrooms.map(String)}
        onChange={chooseClasses}
      >
        <SimpleGrid
          cols={{ base: 1, sm: 2 }}
          mt={6}
          verticalSpacing="xs"
          mah="20rem"
          p={4}
          style={{ overflowY: "auto" }}
        >
          {classes.map(({ id, name, term, student_count: count }) => (
            <Checkbox
              key={id}
              value={String(id)}
              required={!design.classrooms.length}
              label={name}
              description={[t("studies.students", { count }), term?.name]
                .filter(Boolean)
                .join(" · ")}
            />
          ))}
        </SimpleGrid>
      </Checkbox.Group>
      <Radio.Group
        size="md"
        label={t("studies.facts.scheme")}
        value={design.scheme}
        onChange={(scheme) => change({ scheme: scheme as Design["scheme"] })}
      >
        <SimpleGrid cols={{ base: 1, sm: 2 }} mt={6} verticalSpacing="xs">
          {SCHEMES.map((scheme) => (
            <Radio
              key={scheme}
              value={scheme}
              disabled={scheme === "blocked" && design.outcome === "mark"}
              label={t(`studies.schemes.${scheme}.name`)}
              description={t(`studies.schemes.${scheme}.advice`)}
            />
          ))}
        </SimpleGrid>
      </Radio.Group>
      <Arms {...fields} />
      {design.scheme === "existing" && (
        <Existing
          {...fields}
          classes={classes.filter(({ id }) => design.classrooms.includes(id))}
        />
      )}
    </>
  );
}

const emptied = (arms: ArmDraft[]) => arms.map((arm) => ({ ...arm, ...NOBODY }));

function Arms({ design: { arms }, change }: DesignFields) {
  const { t } = useTranslation();
  const areAlike = new Set(arms.map((arm) => arm.feedback_shown)).size === 1;
  return (
    <Stack gap="sm">
      {arms.map((arm, index) => {
        const edit = (part: Partial<ArmDraft>) =>
          change({ arms: arms.with(index, { ...arm, ...part }) });
        const label = index
          ? t("studies.design.arm", { number: String(index + 1) })
          : t("studies.design.controlArm");
        return (
          <Group key={index} role="group" aria-label={label} align="flex-end" gap="xs">
            <TextInput
              flex="1 1 14rem"
              label={label}
              required
              withAsterisk={false}
              maxLength={100}
              value={arm.name}
              onChange={({ target }) => edit({ name: target.value })}
            />
            <Group flex="1 1 14rem" h={{ sm: 42 }} justify="space-between">
              <Checkbox
                size="md"
                label={t("studies.design.getsFeedback")}
                checked={arm.feedback_shown}
                onChange={({ target }) => edit({ feedback_shown: target.checked })}
              />
              {arms.length > FEWEST_ARMS && (
                <CloseButton
                  size="lg"
                  aria-label={t("studies.design.removeArm", { name: label })}
                  onClick={() => change({ arms: arms.toSpliced(index, 1) })}
                />
              )}
            </Group>
          </Group>
        );
      })}
      {areAlike && (
        <Text size="sm" c="dimmed">
          {t("studies.design.alike")}
        </Text>
      )}
      <Button
        variant="default"
        w="fit-content"
        leftSection={<Plus size={16} />}
        disabled={arms.length >= MOST_ARMS}
        onClick={() => change({ arms: [...arms, newArm("", true)] })}
      >
        {t("studies.design.addArm")}
      </Button>
    </Stack>
  );
}

/** Puts whole classes, or the groups within them, in the study's groups. */
function Existing({ classes, ...fields }: DesignFields & { classes: Classroom[] }) {
  const { design, change } = fields;
  const { t } = useTranslation();
  const [isWithin, setWithin] = useState(design.arms.some(({ groups }) => groups.length));
  return (
    <>
      <Checkbox
        size="md"
        label={t("studies.design.within")}
        checked={isWithin}
        onChange={({ target }) => {
          setWithin(target.checked);
          change({ arms: emptied(design.arms) });
        }}
      />
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {classes.map((classroom) =>
          isWithin ? (
            <ClassGroups key={classroom.id} {...fields} classroom={classroom} />
          ) : (
            <Placing
              key={classroom.id}
              {...fields}
              list="classrooms"
              id={classroom.id}
              name={classroom.name}
            />
          ),
        )}
      </SimpleGrid>
    </>
  );
}

function ClassGroups({ classroom, ...fields }: DesignFields & { classroom: Classroom }) {
  const { t } = useTranslation();
  const groups = useGroups(classroom.id).data;
  if (groups?.length === 0)
    return <Text c="dimmed">{t("studies.design.noGroups", { name: classroom.name })}</Text>;
  return groups?.map(({ id, name }) => (
    <Placing key={id} {...fields} list="groups" id={id} name={`${classroom.name} · ${name}`} />
  ));
}

function Placing(props: DesignFields & { list: keyof typeof NOBODY; id: number; name: string }) {
  const { design, change, list, id } = props;
  const { t } = useTranslation();
  const place = design.arms.findIndex((arm) => arm[list].includes(id));
  const move = (to: string) =>
    design.arms.map((arm, index) => ({
      ...arm,
      [list]: [...arm[list].filter((other) => other !== id), ...(String(index) === to ? [id] : [])],
    }));
  return (
    <NativeSelect
      label={props.name}
      required={list === "classrooms"}
      withAsterisk={false}
      data={[
        { value: "", label: t("studies.design.unplaced") },
        ...design.arms.map(({ name }, index) => ({ value: String(index), label: name })),
      ]}
      value={place < 0 ? "" : place}
      onChange={({ target }) => change({ arms: move(target.value) })}
    />
  );
}
