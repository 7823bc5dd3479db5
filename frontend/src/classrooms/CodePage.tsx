import { Button, Group, NativeSelect, Paper } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Maximize } from "lucide-react";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { useParams } from "react-router";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { Form } from "../app/Form";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { formatMoment } from "../i18n/format";
import { ActionButton } from "./Action";
import { LocalOnlyWarning, QrCode } from "./Address";
import { at, changing, useClass } from "./classes";
import classes from "./CodePage.module.css";

const LIFETIMES_H = [
  ["hour", 1],
  ["day", 24],
  ["week", 7 * 24],
  ["month", 30 * 24],
] as const;

/** A class's join code, large enough for a projector. */
export function CodePage() {
  const { t } = useTranslation();
  const id = Number(useParams().id);
  const params = at({ id });
  const name = useClass(id).data?.name ?? t("classrooms.tabs.students");
  const code = useQuery({
    queryKey: ["classes", id, "code"],
    queryFn: () => bodyOf(api.GET("/api/classes/{id}/code", { params })),
  });
  return (
    <Page
      title={t("classrooms.code.title")}
      lead={t("classrooms.code.advice")}
      back={{ to: `/classes/${id}/students`, label: name }}
    >
      <Loaded query={code}>
        {({ open }) =>
          open ? (
            <Board
              name={name}
              code={open}
              onRevoke={() => changing(api.DELETE("/api/classes/{id}/code", { params }))}
            />
          ) : (
            <Paper withBorder p="lg" maw="24rem">
              <Form
                names={["hours"]}
                submitLabel={t("classrooms.code.make")}
                onSubmit={({ hours }) =>
                  changing(
                    api.PUT("/api/classes/{id}/code", { params, body: { hours: Number(hours) } }),
                  )
                }
              >
                {(field) => (
                  <NativeSelect
                    label={t("classrooms.code.lasts")}
                    defaultValue="24"
                    data={LIFETIMES_H.map(([name, hours]) => ({
                      value: String(hours),
                      label: t(`classrooms.code.lifetimes.${name}`),
                    }))}
                    {...field("hours")}
                  />
                )}
              </Form>
            </Paper>
          )
        }
      </Loaded>
    </Page>
  );
}

interface Props {
  name: string;
  code: Schemas["JoinCode"];
  onRevoke: () => Promise<unknown>;
}

function Board({ name, code: { code, address, expires_at }, onRevoke }: Props) {
  const { t, i18n } = useTranslation();
  const board = useRef<HTMLDivElement>(null);
  return (
    <>
      <LocalOnlyWarning address={address} />
      <Paper ref={board} withBorder className={classes.board}>
        <div className={classes.layout}>
          <QrCode address={address} />
          <div>
            <h2>{name}</h2>
            <p className={classes.code} translate="no">
              {code.slice(0, 4)} {code.slice(4)}
            </p>
            <p>{address.url}</p>
            <p>{t("classrooms.code.until", { time: formatMoment(expires_at, i18n.language) })}</p>
          </div>
        </div>
      </Paper>
      <Group gap="xs">
        {document.fullscreenEnabled && (
          <Button
            leftSection={<Maximize size={16} />}
            onClick={() => board.current?.requestFullscreen()}
          >
            {t("classrooms.code.fullScreen")}
          </Button>
        )}
        <ActionButton action={onRevoke}>{t("classrooms.code.revoke")}</ActionButton>
      </Group>
    </>
  );
}
