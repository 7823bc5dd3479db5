import { Button, CloseButton } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { LeaveGuard } from "../app/LeaveGuard";
import { useExplain } from "../i18n/explain";
import { formatMoment } from "../i18n/format";
import classes from "./Editor.module.css";
import { splitPart } from "./requests";
import type { Session } from "./Session";
import { TEMPLATES, templateText } from "./templates";
import { replaceText } from "./text/view";
import { useSessionState } from "./useSessionState";

const SMALL = { size: "compact-sm", variant: "default" } as const;

/** What the teacher should know or may want before typing, a line each. */
export function Banners({
  session,
  offersTemplates,
}: {
  session: Session;
  offersTemplates: boolean;
}) {
  const { t, i18n } = useTranslation();
  const piece = useSessionState(session, "piece");
  const isChanged = useSessionState(session, "isChanged");
  const isKept = useSessionState(session, "isKept");
  const restoredFrom = useSessionState(session, "restoredFrom");
  const [opened] = useState(piece);
  return (
    <div className={classes.banners}>
      {restoredFrom && (
        <Banner text={t("editor.restored", { moment: formatMoment(restoredFrom, i18n.language) })}>
          <Button {...SMALL} onClick={() => session.discardDraft()}>
            {t("editor.discard")}
          </Button>
        </Banner>
      )}
      {piece?.version === 1 && piece === opened && !restoredFrom && (
        <Banner text={t("editor.originalStays")} />
      )}
      {offersTemplates && !piece && !restoredFrom && (
        <Banner text={t("editor.templates.title")}>
          {TEMPLATES.map((name) => (
            <Button
              key={name}
              {...SMALL}
              disabled={isChanged}
              onClick={() => {
                session.startFrom(templateText(name, t));
                session.view.focus();
              }}
            >
              {t(`editor.templates.${name}`)}
            </Button>
          ))}
        </Banner>
      )}
      <Splitting session={session} />
      {!isKept && (
        <>
          <Banner text={t("editor.unkept")} />
          <LeaveGuard>{t("editor.unkept")}</LeaveGuard>
        </>
      )}
    </div>
  );
}

function Banner({ text, children }: { text: string; children?: ReactNode }) {
  const { t } = useTranslation();
  const [isClosed, setClosed] = useState(false);
  if (isClosed) return null;
  return (
    <div className={classes.banner} role="note">
      <div>
        {text}
        {children}
      </div>
      <CloseButton aria-label={t("app.close")} onClick={() => setClosed(true)} />
    </div>
  );
}

function Splitting({ session }: { session: Session }) {
  const { t } = useTranslation();
  const explain = useExplain();
  const preview = useSessionState(session, "good")?.preview;
  const splitting = useMutation({
    mutationFn: splitPart,
    onSuccess(split, { jianpu }) {
      if (session.text === jianpu) replaceText(session.view, split);
    },
  });
  if (!preview?.splittable_parts.length) return null;
  const nameOf = (part: number) =>
    preview.sheet.rows.find((row) => row.part === part)?.name ||
    t("editor.split.part", { number: String(part + 1) });
  return (
    <Banner text={splitting.error ? explain(splitting.error) : t("editor.split.offer")}>
      {preview.splittable_parts.map((part) => (
        <Button
          key={part}
          {...SMALL}
          disabled={splitting.isPending}
          onClick={() => splitting.mutate({ jianpu: session.text, part })}
        >
          {t("editor.split.do", { name: nameOf(part) })}
        </Button>
      ))}
    </Banner>
  );
}
