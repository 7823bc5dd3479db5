import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { Loaded } from "../app/Loaded";
import { sheetQuery } from "../library/versions";
import { Notation } from "../notation/Notation";
import type { Interaction } from "../notation/view";
import { excerptProps, type Assigned } from "./assigned";
import type { Comment } from "./Comments";
import { Legend } from "./Legend";
import { stylesOf, type NoteResult } from "./verdicts";

interface Props extends Interaction {
  assignment: Assigned;
  version: number;
  results?: NoteResult[];
  comments?: Comment[];
}

/** The assigned music with a sign by each note, and the legend. */
export function MarkedNotation({ assignment, version, results, comments, ...interaction }: Props) {
  const sheet = useQuery(sheetQuery(version));
  const noteStyles = useMemo(
    () => results && stylesOf(results, comments?.flatMap(({ bar }) => bar ?? []) ?? []),
    [results, comments],
  );
  return (
    <>
      <Loaded query={sheet}>
        {(music) => (
          <Notation
            {...excerptProps(assignment, version)}
            {...interaction}
            sheet={music}
            noteStyles={noteStyles}
          />
        )}
      </Loaded>
      {results && <Legend results={results} commented={!!comments?.some(({ bar }) => bar)} />}
    </>
  );
}
