import { Button, Checkbox, Code, Stack, Text } from "@mantine/core";
import { Printer } from "lucide-react";
import { useState } from "react";
import { createPortal } from "react-dom";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { Dialog } from "../app/Dialog";
import { Form } from "../app/Form";
import { Row, Rows } from "../app/Rows";
import { LocalOnlyWarning, QrCode } from "./Address";
import { at, changing, useClassroom } from "./classes";
import classes from "./Slips.module.css";
import type { ChosenProps } from "./StudentDialogs";

type Batch = Schemas["SlipBatch"];

/** With `reset`, for one student who has forgotten their password. */
export function SlipsDialog({ students, reset, onClose }: ChosenProps & { reset?: boolean }) {
  const { t } = useTranslation();
  const params = at(useClassroom());
  const [replaceOwn, setReplaceOwn] = useState(Boolean(reset));
  const [batch, setBatch] = useState<Batch>();
  const withOwn = students.filter((student) => student.has_own_password).length;
  const count = students.length - (replaceOwn ? 0 : withOwn);
  const title = t(reset ? "classrooms.slips.reset" : "classrooms.slips.title");
  async function make() {
    const body = { students: students.map(({ id }) => id), replace_own: replaceOwn };
    setBatch(await changing(api.POST("/api/classes/{id}/slips", { params, body })));
  }
  return (
    <Dialog title={title} onClose={onClose}>
      {batch ? (
        <Ready batch={batch} />
      ) : (
        <Stack>
          <Text size="sm">
            {reset
              ? t("classrooms.slips.resetAdvice", { name: students.map(nameOf).join() })
              : t("classrooms.slips.advice")}
          </Text>
          {!reset && withOwn > 0 && (
            <Checkbox
              label={t("classrooms.slips.replaceOwn", { count: withOwn })}
              checked={replaceOwn}
              onChange={(event) => setReplaceOwn(event.currentTarget.checked)}
            />
          )}
          {count === 0 ? (
            <Text c="dimmed">{t("classrooms.slips.noneNeeded")}</Text>
          ) : (
            <Form
              names={[]}
              onSubmit={make}
              submitLabel={reset ? title : t("classrooms.slips.make", { count })}
            >
              {() => null}
            </Form>
          )}
        </Stack>
      )}
    </Dialog>
  );
}

function Ready({ batch }: { batch: Batch }) {
  const { t } = useTranslation();
  return (
    <Stack>
      <Text size="sm">{t("classrooms.slips.ready")}</Text>
      <LocalOnlyWarning address={batch.address} />
      <Button leftSection={<Printer size={16} />} onClick={() => print()} autoFocus>
        {t("classrooms.slips.print")}
      </Button>
      <Rows label={t("classrooms.slips.title")}>
        {batch.slips.map((slip) => (
          <Row
            key={slip.username}
            title={nameOf(slip)}
            detail={slip.username}
            after={<Code fz="md">{slip.password}</Code>}
          />
        ))}
      </Rows>
      {createPortal(<Sheets batch={batch} />, document.body)}
    </Stack>
  );
}

/** In both languages whichever the teacher reads, since the slips go home. */
function Sheets({ batch: { slips, address } }: { batch: Batch }) {
  const classroom = useClassroom();
  return (
    <div className={classes.sheets} lang="zh-Hans">
      {slips.map((slip) => (
        <article key={slip.username}>
          <header>
            <h2>{nameOf(slip)}</h2>
            MusEd · {classroom.name}
          </header>
          <dl>
            <dt>用户名 Username</dt>
            <dd>{slip.username}</dd>
            <dt>一次性密码 One-time password</dt>
            <dd>{slip.password}</dd>
          </dl>
          <QrCode address={address} />
          <footer>
            <b>{address.url}</b>
            <p>扫码或打开网址登录，然后设置自己的密码。</p>
            <p lang="en">Scan or open the address, log in and choose a password.</p>
          </footer>
        </article>
      ))}
    </div>
  );
}
