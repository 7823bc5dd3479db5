import { Anchor, Button, Checkbox, Paper, Stack, Text, Title } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "react-router";
import type { Schemas } from "../api/types";
import { DeleteDialog, Dialog } from "../app/Dialog";
import { Form } from "../app/Form";
import { Loaded } from "../app/Loaded";
import { ProblemAlert } from "../app/ProblemAlert";
import { Row, Rows } from "../app/Rows";
import { JobProgress } from "../jobs/JobProgress";
import { hasEnded } from "../jobs/state";
import { addCollection, removeCollection, useCollections, useCollectionTitle } from "./collections";
import { useImport } from "./imports";

type Collection = Schemas["Collection"];

/** The folk collections that a school may add, once a teacher has read their terms. */
export function Collections() {
  const { t } = useTranslation();
  const collections = useCollections();
  return (
    <Stack gap="xs" mt="md">
      <Title order={2}>{t("library.collections.title")}</Title>
      <Text size="sm" c="dimmed">
        {t("library.collections.lead")}
      </Text>
      <Loaded query={collections}>
        {(offered) => (
          <Rows label={t("library.collections.title")}>
            {offered.map((collection) => (
              <CollectionRow key={collection.name} {...collection} />
            ))}
          </Rows>
        )}
      </Loaded>
    </Stack>
  );
}

function CollectionRow({ name, tunes, terms, in_library }: Collection) {
  const { t } = useTranslation();
  const title = useCollectionTitle()(name);
  const [asking, setAsking] = useState<"add" | "remove" | null>(null);
  // The job's id is kept in the address, so that a reload finds its progress.
  const [params, setParams] = useSearchParams();
  const batch = useImport(params.get(name)).data;
  const isAdding = batch && !hasEnded(batch.job);

  async function add() {
    const { id } = await addCollection(name);
    const next = { ...Object.fromEntries(params), [name]: id };
    setParams(next, { replace: true, preventScrollReset: true });
    setAsking(null);
  }

  const detail = (
    <Stack gap={4}>
      <span>
        {t("library.collections.tunes", { count: tunes })}
        {in_library > 0 && " · "}
        {in_library > 0 && (
          <Anchor
            component={Link}
            to={`/library?collection=${name}`}
            inherit
            pos="relative"
            td="underline"
          >
            {t("library.collections.inLibrary", { count: in_library })}
          </Anchor>
        )}
      </span>
      {batch && <JobProgress job={batch.job} />}
      <ProblemAlert problem={batch?.report[0]?.error} />
    </Stack>
  );
  const buttons = (
    <Stack gap={4}>
      {in_library < tunes && (
        <Button variant="light" onClick={() => setAsking("add")}>
          {t("library.collections.add")}
        </Button>
      )}
      {in_library > 0 && (
        <Button variant="subtle" color="red" onClick={() => setAsking("remove")}>
          {t("library.collections.remove")}
        </Button>
      )}
    </Stack>
  );
  const dialog = { title, onClose: () => setAsking(null) };

  return (
    <>
      <Row title={title} detail={detail} after={!isAdding && buttons} />
      {asking === "add" && (
        <Dialog {...dialog}>
          <Terms terms={terms} onAccept={add} />
        </Dialog>
      )}
      {asking === "remove" && (
        <DeleteDialog {...dialog} onDelete={() => removeCollection(name)}>
          {t("library.collections.removeWarning")}
        </DeleteDialog>
      )}
    </>
  );
}

function Terms({ terms, onAccept }: { terms: string; onAccept: () => Promise<void> }) {
  const { t } = useTranslation();
  return (
    <Form names={[]} onSubmit={onAccept} submitLabel={t("library.collections.accept")}>
      {() => (
        <>
          <Text size="sm">{t("library.collections.termsLead")}</Text>
          <Paper
            withBorder
            radius="md"
            p="sm"
            fz="sm"
            mah="40dvh"
            lang="en"
            role="region"
            aria-label={t("library.collections.terms")}
            tabIndex={0}
            style={{ overflowY: "auto" }}
          >
            {terms.split(/\n\s*\n/).map((paragraph, index) => (
              <Text key={index} inherit mb="xs">
                {paragraph}
              </Text>
            ))}
          </Paper>
          <Checkbox required label={t("library.collections.within")} />
        </>
      )}
    </Form>
  );
}
