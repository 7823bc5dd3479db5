import { Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { Dialog } from "../app/Dialog";
import { Figures } from "../app/Figures";
import { Form } from "../app/Form";
import { Loaded } from "../app/Loaded";
import { Panel } from "../app/Panel";
import { formatBytes } from "../i18n/format";

const GB = 2 ** 30;
const SCHOOL_KEY = ["school"];

async function changeSchool(body: Schemas["SchoolRequest"]): Promise<void> {
  queryClient.setQueryData(SCHOOL_KEY, await bodyOf(api.PUT("/api/school", { body })));
}

/** The school's settings for how much is stored, and for how long. */
export function SchoolStorage() {
  const query = useQuery({ queryKey: SCHOOL_KEY, queryFn: () => bodyOf(api.GET("/api/school")) });
  return (
    <Loaded query={query}>
      {(school) => (
        <>
          <Quota quotaBytes={school.student_quota_bytes ?? null} />
          <Retention days={school.retention_days ?? null} />
        </>
      )}
    </Loaded>
  );
}

function Quota({ quotaBytes }: { quotaBytes: number | null }) {
  const { t } = useTranslation();
  return (
    <Panel title={t("storage.quota.title")} lead={t("storage.quota.advice")}>
      <Form
        names={["student_quota_bytes"]}
        onSubmit={({ student_quota_bytes: gigabytes }) =>
          changeSchool({
            student_quota_bytes: gigabytes ? Math.ceil(Number(gigabytes) * GB) : null,
          })
        }
        submitLabel={t("app.save")}
        doneLabel={t("app.saved")}
      >
        {(field) => (
          <TextInput
            key={quotaBytes}
            type="number"
            inputMode="decimal"
            step="any"
            min={0.001}
            label={t("storage.quota.field")}
            placeholder={t("storage.quota.placeholder")}
            defaultValue={quotaBytes === null ? "" : Number((quotaBytes / GB).toPrecision(6))}
            {...field("student_quota_bytes")}
          />
        )}
      </Form>
    </Panel>
  );
}

type Proposal = Schemas["Removal"] & { days: number };

function Retention({ days }: { days: number | null }) {
  const { t } = useTranslation();
  const [proposal, setProposal] = useState<Proposal | null>(null);

  async function propose(typed: string) {
    if (!typed) return changeSchool({ retention_days: null });
    const query = { days: Number(typed) };
    const removal = await bodyOf(api.GET("/api/school/removal", { params: { query } }));
    setProposal({ ...removal, ...query });
  }

  return (
    <Panel title={t("storage.retention.title")} lead={t("storage.retention.advice")}>
      <Text role="status" fw={600}>
        {days === null
          ? t("storage.retention.off")
          : t("storage.retention.on", { days: String(days) })}
      </Text>
      <Form
        names={["days"]}
        onSubmit={(values) => propose(values.days)}
        submitLabel={t("storage.retention.review")}
      >
        {(field) => (
          <TextInput
            key={days}
            type="number"
            inputMode="numeric"
            min={30}
            label={t("storage.retention.field")}
            description={t("storage.retention.hint")}
            placeholder={t("storage.retention.placeholder")}
            defaultValue={days ?? ""}
            {...field("days")}
          />
        )}
      </Form>
      {proposal && <Confirmation proposal={proposal} onClose={() => setProposal(null)} />}
    </Panel>
  );
}

function Confirmation({ proposal, onClose }: { proposal: Proposal; onClose: () => void }) {
  const { t } = useTranslation();
  const { days, recordings, size_bytes, virtual_choirs } = proposal;
  return (
    <Dialog title={t("storage.retention.confirm", { days: String(days) })} onClose={onClose}>
      <Form
        names={[]}
        onSubmit={() => changeSchool({ retention_days: days }).then(onClose)}
        submitLabel={t("storage.retention.turnOn")}
        destructive
      >
        {() => (
          <>
            <Figures
              of={[
                [t("storage.retention.recordings"), recordings],
                [t("storage.retention.choirs"), virtual_choirs],
                [t("storage.retention.freed"), formatBytes(size_bytes)],
              ]}
            />
            <Text size="sm">{t("storage.retention.warning")}</Text>
          </>
        )}
      </Form>
    </Dialog>
  );
}
