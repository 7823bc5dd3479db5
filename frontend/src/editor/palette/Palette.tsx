import { redo, undo } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { ActionIcon, Tabs, UnstyledButton } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { Redo2, Undo2 } from "lucide-react";
import { useState, type MouseEvent } from "react";
import { useTranslation } from "react-i18next";
import { MarkSign } from "../../notation/MarkSign";
import { transactionFor } from "./apply";
import classes from "./Palette.module.css";
import { GROUPS, type Picture, type Sign } from "./signs";

type Group = keyof typeof GROUPS;

const HINT_MS = 3000;
const HISTORY = [
  ["undo", Undo2, undo],
  ["redo", Redo2, redo],
] as const;

/** The caret stays in the text, and a phone's keyboard stays as it is. */
const keepFocus = (event: MouseEvent) => event.preventDefault();

export function Palette({ view }: { view: EditorView }) {
  const { t } = useTranslation();
  const [group, setGroup] = useState<Group>("length");
  const [isAstray, setAstray] = useState(false);
  const hint = useTimeout(() => setAstray(false), HINT_MS);

  function apply({ edit }: Sign) {
    const transaction = transactionFor(view.state, edit);
    if (transaction) view.dispatch(transaction);
    setAstray(!transaction);
    hint.start();
  }

  return (
    <Tabs className={classes.palette} value={group} onChange={(name) => setGroup(name as Group)}>
      <div className={classes.top} onMouseDown={keepFocus}>
        <Tabs.List className={classes.groups} aria-label={t("editor.palette")}>
          {(Object.keys(GROUPS) as Group[]).map((name) => (
            <Tabs.Tab key={name} value={name} px={6} py={9} fz={13}>
              {t(`editor.groups.${name}`)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {HISTORY.map(([name, Icon, command]) => (
          <ActionIcon
            key={name}
            size={34}
            variant="subtle"
            color="gray"
            aria-label={t(`editor.${name}`)}
            title={t(`editor.${name}`)}
            onClick={() => command(view)}
          >
            <Icon size={18} />
          </ActionIcon>
        ))}
      </div>
      <Tabs.Panel key={group} value={group} className={classes.signs} onMouseDown={keepFocus}>
        {GROUPS[group].map((sign) => (
          <UnstyledButton key={sign.name} className={classes.sign} onClick={() => apply(sign)}>
            <Drawn picture={sign.picture} />
            {t(`editor.signs.${sign.name}`)}
          </UnstyledButton>
        ))}
      </Tabs.Panel>
      {isAstray && (
        <div className={classes.hint} role="alert">
          {t("editor.astray")}
        </div>
      )}
    </Tabs>
  );
}

function Drawn({ picture }: { picture: Picture }) {
  if (typeof picture === "string") return <MarkSign mark={picture} />;
  return (
    <svg className={classes.picture} width={48} height={28} viewBox="-24 -14 48 28" aria-hidden>
      {"shape" in picture ? (
        <g transform={`scale(1.3) translate(0 ${picture.shape.height / 2})`}>
          <path d={picture.shape.line} className={classes.line} />
          <path d={picture.shape.fill} />
        </g>
      ) : (
        <>
          <text y={5.5}>{picture.text}</text>
          <path d={picture.line} className={classes.line} />
          <path d={picture.dots} className={classes.line} style={{ strokeWidth: 3 }} />
        </>
      )}
    </svg>
  );
}
