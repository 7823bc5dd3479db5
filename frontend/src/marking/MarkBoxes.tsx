import { TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { mostOf, numberIn, rubricMark, withBox, type Entry } from "./entry";
import classes from "./Marking.module.css";

interface Props {
  entry: Entry;
  rubric: Schemas["Criterion"][];
  faults: number[];
  onChange: (entry: Entry) => void;
}

/** A box for each criterion, and one for the mark. */
export function MarkBoxes({ entry, rubric, faults, onChange }: Props) {
  const { t } = useTranslation();
  const byRubric = rubricMark(entry.boxes.slice(0, -1).map(numberIn), rubric);
  return entry.boxes.map((text, box) => {
    const most = String(mostOf(rubric, box));
    return (
      <TextInput
        key={box}
        className={classes.box}
        data-current={box === entry.at || undefined}
        label={rubric[box]?.name ?? t("marking.mark")}
        inputMode="decimal"
        autoComplete="off"
        placeholder={box === rubric.length && byRubric >= 0 ? String(byRubric) : ""}
        rightSection={`/${most}`}
        rightSectionWidth={48}
        value={text}
        error={faults.includes(box) && t("marking.range", { most })}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => onChange(withBox(entry, box, target.value))}
      />
    );
  });
}
